package countersign.gate;

import countersign.call.ConversationId;
import countersign.call.Outcome;
import countersign.call.ToolCall;
import countersign.history.recording.ActivityLog;
import countersign.history.recording.Event;
import countersign.text.Visible;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiPredicate;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Learns which calls ran, and takes away the card of one that the person has approved in the agent's own prompt. */
public final class Runs {
    private final WaitingCalls waiting;
    private final ActivityLog activity;
    private final Notices notices;
    private final Function<ConversationId, Optional<Conversation>> conversations;

    /** The calls that were asked in two places, until a look after the one that found them ended. */
    private final Map<Pending, Boolean> askedTwice = new ConcurrentHashMap<>();

    Runs(
            WaitingCalls waiting,
            ActivityLog activity,
            Notices notices,
            Function<ConversationId, Optional<Conversation>> conversations) {
        this.waiting = waiting;
        this.activity = activity;
        this.notices = notices;
        this.conversations = conversations;
    }

    /** The agent says that the call has run, well or badly. */
    public void finished(ConversationId id, @Nullable String callId, ToolCall call) {
        conversations.apply(id).ifPresent(conversation -> {
            conversation.progress().callFinished(call.name(), callId);
            List<RecentCalls.Call> found =
                    callId == null ? List.of() : conversation.recent().take(callId);
            ran(
                    conversation,
                    found.isEmpty()
                            ? conversation.recent().takeLike(call).stream().toList()
                            : found);
        });
    }

    /** The agent asks in its own prompt about a call that it was passed. {@code fits} is given tools, and the starts of gists. */
    public void prompted(ConversationId id, BiPredicate<String, String> fits) {
        conversations
                .apply(id)
                .ifPresent(conversation -> conversation
                        .recent()
                        .passed(fits)
                        .ifPresent(call -> activity.add(new Event.Prompted(
                                call.recordId(), id, conversation.project().root(), Instant.now()))));
    }

    /** The agent says that its own prompt has been answered, which takes away the card that waited beside it. */
    public void answeredInOwnPrompt(ConversationId id, @Nullable String callId, boolean refused) {
        waiting.endAll(
                pending -> pending.request().conversation().equals(id)
                        && pending.request().ownPrompt() != null
                        && Objects.equals(pending.request().callId(), callId),
                _ -> refused ? Outcome.REFUSED_IN_TERMINAL : Outcome.IN_TERMINAL);
        conversations.apply(id).ifPresent(conversation -> {
            Pending handedBack = conversation.progress().handedBack();
            if (refused && handedBack != null && (callId == null || callId.equals(handedBack.callId()))) {
                declined(handedBack);
            }
            conversation.progress().goOn();
        });
    }

    /** The call is about to wait. */
    void watch(Pending pending) {
        pending.conversation().recent().note(pending, pending.call(), RecentCalls.State.WAITING);
        if (pending.request().ownPrompt() != null) {
            askedTwice.put(pending, false);
        }
    }

    /** An agent tells its hooks of a call only when that is over, which can be hours after the person said yes. */
    void lookAtOwnPrompts() {
        askedTwice.forEach((pending, ended) -> {
            boolean open = waiting.contains(pending)
                    || pending.equals(pending.conversation().progress().handedBack());
            if (endIfStarted(pending)) {
                askedTwice.remove(pending);
            } else if (pending.reply().isDone() && pending.wasRefused()) {
                declined(pending);
                askedTwice.remove(pending);
            } else if (ended && !open) {
                askedTwice.remove(pending);
            } else {
                askedTwice.replace(pending, !open);
            }
        });
    }

    /** Returns whether the agent has started the call without waiting for the console. */
    boolean endIfStarted(Pending pending) {

        String callId = pending.callId();
        if (callId == null || !pending.hasStarted()) {
            return false;
        }
        ran(pending.conversation(), pending.conversation().recent().take(callId));
        return true;
    }

    private void declined(Pending pending) {
        Conversation conversation = pending.conversation();
        activity.add(new Event.Declined(
                pending.id(), conversation.id(), conversation.project().root(), Instant.now()));
    }

    private void ran(Conversation conversation, List<RecentCalls.Call> records) {
        for (RecentCalls.Call call : records) {
            if (call.ownPrompt()) {
                waiting.endAll(pending -> pending.id() == call.recordId(), _ -> Outcome.IN_TERMINAL);
            }
            activity.add(new Event.Ran(
                    call.recordId(),
                    conversation.id(),
                    conversation.project().root(),
                    Instant.now(),
                    call.ownPrompt()));
            if (call.state() == RecentCalls.State.REFUSED) {
                notices.report(conversation.id().agentName() + " ran a call of " + Visible.line(call.tool(), 60)
                        + " in “" + conversation.label()
                        + "” although it was refused here"
                        + (call.ownPrompt() ? ": it had already been approved in its own prompt." : ".")
                        + " Activity shows it.");
            }
        }
    }
}

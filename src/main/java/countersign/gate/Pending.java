package countersign.gate;

import countersign.call.Outcome;
import countersign.call.Subject;
import countersign.call.ToolCall;
import countersign.history.Event;
import countersign.policy.Rule;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A call on its way through the gate. If it has to wait, this is what its card shows. */
public final class Pending {
    private final long id;
    private final Request request;
    private final @Nullable String callId;
    private final Conversation conversation;
    private final @Nullable ToolGrantSet turn;
    private final Subject subject;
    private final Instant arrived = Instant.now();
    private final Withdrawable<Outcome> reply = new Withdrawable<>();

    Pending(long id, Request request, @Nullable String callId, Conversation conversation) {
        this.id = id;
        this.request = request;
        this.callId = callId;
        this.conversation = conversation;
        this.turn = conversation.enter(request.turn());
        this.subject = new Subject(request.call(), conversation.site(request.cwd()));
    }

    /** Also the id of the call's record. */
    public long id() {
        return id;
    }

    public Request request() {
        return request;
    }

    public ToolCall call() {
        return request.call();
    }

    public Conversation conversation() {
        return conversation;
    }

    public Subject subject() {
        return subject;
    }

    /** The grants of the turn in which the call was made; null if the caller does not tell turns apart. */
    public @Nullable ToolGrantSet turn() {
        return turn;
    }

    public Instant arrived() {
        return arrived;
    }

    public Instant deadline() {
        return arrived.plus(request.timeout());
    }

    Withdrawable<Outcome> reply() {
        return reply;
    }

    boolean is(@Nullable String otherId, ToolCall other) {
        return (callId != null && otherId != null)
                ? callId.equals(otherId)
                : call().keys().equals(other.keys());
    }

    Event.Decided record(Outcome outcome, @Nullable Choice choice, List<Rule> rules) {
        return new Event.Decided(
                id,
                conversation.id(),
                Instant.now(),
                subject,
                request.subagent(),
                outcome,
                choice == null ? null : choice.key(),
                rules);
    }
}

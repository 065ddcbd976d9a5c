package countersign.gate;

import countersign.call.Outcome;
import countersign.call.Subject;
import countersign.call.ToolCall;
import countersign.effect.CallSecrets;
import countersign.effect.Effects;
import countersign.gate.board.Doing;
import countersign.gate.board.TerminalWait;
import countersign.history.calls.RecordedEffects;
import countersign.history.recording.Event;
import countersign.policy.Policy;
import countersign.policy.Rule;
import countersign.text.Json;
import countersign.text.Secrets;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A call on its way through the gate. If it has to wait, this is what its card shows. */
public final class Pending {
    private final long id;
    private final Request request;
    private final @Nullable String callId;
    private final Conversation conversation;
    private final @Nullable ToolGrantSet turn;
    private final Subject subject;
    private volatile boolean screened;
    private volatile JsonNode masked;
    private volatile @Nullable RecordedEffects effects;
    private final Instant arrived = Instant.now();
    private final Withdrawable<Outcome> reply = new Withdrawable<>();

    Pending(long id, Request request, @Nullable String callId, Conversation conversation, Policy policy) {
        this.id = id;
        this.masked = Json.object();
        this.request = request;
        this.callId = callId;
        this.conversation = conversation;
        this.turn = conversation.enter(request.turn());
        this.subject = policy.subject(request.call(), conversation.site(request.cwd()));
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

    /** The input without what its meaning shows to be secret. {@link Secrets} has yet to mask what looks so. */
    public JsonNode maskedInput() {
        return masked;
    }

    /** Given the reading that decides the call, so that whoever ends or records it need not go to the disk for another. */
    void readAs(Effects reading) {
        masked = CallSecrets.mask(reading);
        effects = RecordedEffects.of(reading);
    }

    /** Whether the call goes to the agent's own rules unless a rule refuses or escalates it. */
    void setScreened(boolean leftToAgent) {
        screened = leftToAgent;
    }

    Withdrawable<Outcome> reply() {
        return reply;
    }

    public @Nullable String callId() {
        return callId;
    }

    /** Whether the agent has started the call on a yes in its own prompt. May touch the disk. */
    public boolean hasStarted() {
        return request.ownPrompt() != null
                && callId != null
                && request.ownPrompt().hasStarted(callId);
    }

    /** Whether the person has said no in that prompt. May touch the disk. */
    boolean wasRefused() {
        return request.ownPrompt() != null
                && callId != null
                && request.ownPrompt().wasRefused(callId);
    }

    private void noteWait(Outcome outcome) {
        if (outcome.decision() == Outcome.Decision.HAND_BACK) {
            conversation
                    .progress()
                    .handBack(
                            this,
                            call().name() + ": "
                                    + call().withInput(Secrets.mask(masked)).gist());
        } else if (request.has(Request.Trait.QUESTION) || request.has(Request.Trait.PLAN)) {
            conversation
                    .progress()
                    .await(TerminalWait.of(
                            request.has(Request.Trait.PLAN) ? Doing.PLAN : Doing.QUESTION, call(), callId));
        }
    }

    /** Notes how the call ended, and returns that for the history. */
    Event.Decided record(Outcome outcome, @Nullable Choice choice, List<Rule> rules) {
        boolean refused = outcome.decision() == Outcome.Decision.DENY;
        JsonNode edited = outcome.editedInput();
        conversation
                .recent()
                .note(this, edited == null ? call() : call().withInput(edited), RecentCalls.State.after(outcome));
        if (!refused) {
            noteWait(outcome);
        }
        // A hook is also ended when the person interrupts a call that they approved in the agent's own prompt.
        boolean stopped = refused && !(request.ownPrompt() != null && outcome.by() == Outcome.By.WITHDRAWN);
        return new Event.Decided(
                id,
                conversation.id(),
                Instant.now(),
                subject,
                masked,
                effects,
                request.subagent(),
                callId,
                outcome,
                screened,
                stopped ? false : null,
                choice == null ? null : choice.key(),
                rules);
    }
}

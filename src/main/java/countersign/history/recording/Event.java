package countersign.history.recording;

import countersign.call.ConversationId;
import countersign.call.Outcome;
import countersign.call.Subject;
import countersign.effect.CallSecrets;
import countersign.history.calls.RecordedEffects;
import countersign.policy.Rule;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Something for the history to note about a conversation. */
public sealed interface Event {
    ConversationId conversation();

    Path project();

    Instant at();

    /** The conversation was heard from. Only its first title is kept. */
    record Seen(
            ConversationId conversation,
            Path project,
            Instant at,
            @Nullable String title) implements Event {}

    /**
     * A call ended.
     *
     * @param id from {@link ActivityLog#nextId}; a later event with the same id replaces this one
     * @param input as the person left it, with {@link CallSecrets} masked
     * @param effects of that input; null if it was never read
     * @param agentId the agent's own id for the call
     * @param screened whether the agent's own rules were still to come, so that an allow grant made no difference
     * @param ran false if this ending kept the call from running; null if the agent has yet to say
     * @param answer the button that the person pressed, if any
     * @param rules the grants that the answer made, or else the rules that decided the call
     */
    record Decided(
            long id,
            ConversationId conversation,
            Instant at,
            Subject subject,
            JsonNode input,
            @Nullable RecordedEffects effects,
            @Nullable String subagent,
            @Nullable String agentId,
            Outcome outcome,
            boolean screened,
            @Nullable Boolean ran,
            @Nullable String answer,
            List<Rule> rules)
            implements Event {
        @Override
        public Path project() {
            return subject.site().project();
        }
    }

    /**
     * The agent ran the call with this id.
     *
     * @param ownPrompt whether the agent asked in its own prompt while the card waited, so that a call which the console
     *     did not decide was approved there
     */
    record Ran(long id, ConversationId conversation, Path project, Instant at, boolean ownPrompt) implements Event {}

    /** The agent's own rules did not settle the call with this id, and it asked in its own prompt. */
    record Prompted(long id, ConversationId conversation, Path project, Instant at) implements Event {}

    /** The person said no to the call with this id in the agent's own prompt, after its card had gone. */
    record Declined(long id, ConversationId conversation, Path project, Instant at) implements Event {}
}

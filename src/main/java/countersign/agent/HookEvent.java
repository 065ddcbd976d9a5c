package countersign.agent;

import countersign.call.Outcome;
import countersign.gate.Conversations;
import countersign.gate.Request;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A hook's payload in the gate's terms. */
public sealed interface HookEvent {
    /** An event that means nothing to the console. */
    News IGNORED = _ -> {};

    /**
     * The agent waits for a decision.
     *
     * @param ownReply null unless the reply depends on more than the stage and the outcome
     */
    record Call(Request request, @Nullable Function<Outcome, JsonNode> ownReply) implements HookEvent {
        public Call(Request request) {
            this(request, null);
        }

        /** What the hook prints. */
        public JsonNode reply(HookAgent agent, Outcome outcome) {
            return ownReply == null ? agent.reply(request.stage(), outcome) : ownReply.apply(outcome);
        }
    }

    /** Something happened in a conversation. The reply is empty, so that nothing is added to the model's context. */
    non-sealed interface News extends HookEvent {
        void tell(Conversations conversations);
    }
}

package countersign.agent;

import countersign.gate.Conversations;
import countersign.gate.Request;

/** A hook's payload in the gate's terms. */
public sealed interface HookEvent {
    /** An event that means nothing to the console. */
    News IGNORED = _ -> {};

    /** The agent waits for a decision. */
    record Call(Request request) implements HookEvent {}

    /** Something happened in a conversation. The reply is empty, so that nothing is added to the model's context. */
    non-sealed interface News extends HookEvent {
        void tell(Conversations conversations);
    }
}

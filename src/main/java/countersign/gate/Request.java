package countersign.gate;

import countersign.call.ConversationId;
import countersign.call.ToolCall;
import countersign.text.BadInput;
import countersign.text.Visible;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A call that an agent wants decided.
 *
 * @param callId the agent's own id for the call
 * @param subagent what to call the subagent that asks, if one does
 * @param timeout how long the call may wait before it is refused as expired
 * @param ownPrompt null unless the agent asks the person too
 */
public record Request(
        ConversationId conversation,
        Turn turn,
        Path cwd,
        ToolCall call,
        @Nullable String callId,
        @Nullable String subagent,
        Duration timeout,
        Stage stage,
        Set<Trait> traits,
        @Nullable OwnPrompt ownPrompt) {

    public enum Stage {
        /** The agent has yet to apply its own rules: enforce refusals, ask about escalated calls, pass the rest. */
        SCREEN,
        /** The agent needs a yes or a no. */
        DECIDE
    }

    /** What the channel that carried the request can and cannot do. */
    public enum Trait {
        /** The agent will run an edited input. */
        EDITABLE,
        /** The agent can be told to ask in its own prompt. */
        HAND_BACK,
        /** The request does not show all that would run, or needs a person: no grant may allow it or be made from it. */
        ONCE_ONLY,
        /** The level decides whether this call is asked when it is screened. Never set for the agent's own notes. */
        REVIEWABLE,
        /** A grant that covers the call when it is screened is sent as a yes: the agent may prompt, and will not say so first. */
        TAKES_GRANTS,
        /** The agent is in a mode in which it would run this call by its own rules, without asking anyone. */
        UNATTENDED,
        /** The conversation is a connection, which may serve several of the person's chats. */
        SHARED,
        /** The conversation ends with the caller's process, and cannot be resumed. */
        NO_RESUME,
        /** The caller has a time limit of its own that is not known, and may be far shorter than the timeout. */
        MAY_GIVE_UP,
        /** The call is a question, which the agent's terminal shows once it is let through. */
        QUESTION,
        /** Likewise a plan, shown for approval. */
        PLAN
    }

    public Request {
        traits = Set.copyOf(traits);
        subagent = subagent == null ? null : Visible.line(subagent, 60);
    }

    public Request(
            ConversationId conversation,
            Turn turn,
            Path cwd,
            ToolCall call,
            @Nullable String callId,
            @Nullable String subagent,
            Duration timeout,
            Stage stage,
            Set<Trait> traits) {
        this(conversation, turn, cwd, call, callId, subagent, timeout, stage, traits, null);
    }

    /** A plain question, with nothing but a yes or a no to answer it. */
    public static Request of(ConversationId conversation, Turn turn, Path cwd, ToolCall call, Duration timeout) {
        return new Request(conversation, turn, cwd, call, null, null, timeout, Stage.DECIDE, Set.of());
    }

    /** Reads an agent's working folder. */
    public static Path cwd(String text) {
        try {
            Path cwd = Path.of(text);
            if (!cwd.isAbsolute() || text.length() > 4096) {
                throw new BadInput("\"cwd\" must be an absolute path of at most 4096 characters");
            }
            return cwd;
        } catch (InvalidPathException e) {
            throw new BadInput("\"cwd\" is not a path: " + e.getReason(), e);
        }
    }

    /** The same request, waiting no longer than this. */
    public Request within(Duration limit) {
        return limit.compareTo(timeout) >= 0
                ? this
                : new Request(conversation, turn, cwd, call, callId, subagent, limit, stage, traits, ownPrompt);
    }

    public Request beside(OwnPrompt prompt) {
        return new Request(conversation, turn, cwd, call, callId, subagent, timeout, stage, traits, prompt);
    }

    public boolean has(Trait trait) {
        return traits.contains(trait);
    }
}

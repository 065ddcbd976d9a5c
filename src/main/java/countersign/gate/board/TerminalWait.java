package countersign.gate.board;

import countersign.call.ToolCall;
import countersign.history.conversations.Titles;
import org.jspecify.annotations.Nullable;

/**
 * Something that only the agent's own terminal can answer. It is over when its call has run, or the agent goes on.
 *
 * @param kind a question, a plan or a prompt
 * @param text what is asked, in the agent's words; it is masked here
 * @param tool the tool that waits; null if the end of any call ends the wait
 * @param callId the agent's id for that call, if it has one
 */
public record TerminalWait(
        Doing kind,
        @Nullable String text,
        @Nullable String tool,
        @Nullable String callId) {
    public TerminalWait {
        if (!kind.isInTerminal()) {
            throw new IllegalArgumentException(kind + " is no wait in a terminal");
        }
        text = Titles.of(text).orElse(null);
    }

    /** The wait of a call that is itself a question or a plan. The agents lay out their questions alike. */
    public static TerminalWait of(Doing kind, ToolCall call, @Nullable String callId) {
        return new TerminalWait(
                kind,
                call.input()
                        .at(kind == Doing.PLAN ? "/plan" : "/questions/0/question")
                        .stringValue(null),
                call.name(),
                callId);
    }

    /** The news of an earlier call can come late, since the agent does not wait to tell it. */
    boolean endsWith(String finishedTool, @Nullable String finishedId) {
        return (callId != null && finishedId != null)
                ? callId.equals(finishedId)
                : (tool == null || tool.equals(finishedTool));
    }
}

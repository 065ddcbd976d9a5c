package countersign.agent.codex;

import countersign.history.recording.PastEnding;
import java.util.regex.Pattern;

/** No field marks a refusal in Codex's transcripts, but what it tells the model in place of a result does. */
final class CodexOutput {
    /** Anchored, since what a command prints comes after a header and may say anything. */
    private static final Pattern BY_PERSON = Pattern.compile(
            "(\\w++ failed[^\\n]*?Rejected\\(\\W*+)?(exec command |patch )?rejected by user(?! approval)"
                    + "|(Wall time[^\\n]*+\\nOutput:\\n)?(\\[\\{[^}]*?\"text\":\")?user (rejected|cancelled) MCP tool call");

    private static final Pattern BY_AGENT = Pattern.compile(
            "\\w++ failed[^\\n]*?Rejected\\(|patch rejected|(Command|Tool call) blocked by|`[^\\n]*` rejected: ");
    private static final Pattern INVALID = Pattern.compile(
            "unsupported (custom tool )?call|failed to parse function arguments|apply_patch verification failed");
    private static final Pattern UNTOLD = Pattern.compile("(Wall time[^\\n]*+\\n)?aborted|\\w++ failed");
    private static final int LOOKED_AT = 4096;
    private static final String SCRIPT_ERROR = "Script error:\n";

    private CodexOutput() {}

    static PastEnding ending(String output) {
        String start = output.substring(0, Math.min(output.length(), LOOKED_AT));
        return BY_PERSON.matcher(start).lookingAt()
                ? PastEnding.REFUSED_BY_PERSON
                : BY_AGENT.matcher(start).lookingAt()
                        ? PastEnding.REFUSED_BY_AGENT
                        : INVALID.matcher(start).lookingAt()
                                ? PastEnding.INVALID
                                : UNTOLD.matcher(start).lookingAt() ? PastEnding.UNTOLD : PastEnding.RAN;
    }

    /** The error comes after whatever the script printed. */
    static PastEnding failureOfScript(String output) {
        int error = output.lastIndexOf(SCRIPT_ERROR);
        return error < 0 ? PastEnding.UNTOLD : ending(output.substring(error + SCRIPT_ERROR.length()));
    }
}

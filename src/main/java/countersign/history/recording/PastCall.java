package countersign.history.recording;

import countersign.call.ConversationId;
import countersign.call.ToolCall;
import java.nio.file.Path;
import java.time.Instant;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A call in a transcript, as the agent's hooks would have given it.
 *
 * @param id the agent's own; for one of several in a script, the script's, {@link #PART} and a number
 * @param endedAt null while the transcript has no result for it
 */
public record PastCall(
        ConversationId conversation,
        String id,
        Instant at,
        Path cwd,
        ToolCall call,
        @Nullable String subagent,
        PastEnding ending,
        @Nullable Instant endedAt) {
    public static final String PART = "#";
    public static final int MAX_ID = 200;

    private static final Pattern RANDOM = Pattern.compile("\\p{Alnum}{20}|(?=\\p{Alnum}{12})\\p{Alpha}*+\\d");

    /** Whether no other call can have this id. Some providers count from {@code call_0} again in every turn. */
    static boolean isUnique(String id) {
        return RANDOM.matcher(id).find();
    }

    public PastCall ended(PastEnding how, @Nullable Instant when) {
        return new PastCall(conversation, id, at, cwd, call, subagent, how, when);
    }
}

package countersign.history;

import static java.util.Objects.requireNonNullElse;

import countersign.call.ConversationId;
import countersign.text.Visible;
import java.nio.file.Path;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A conversation as a list shows it. */
public record ConversationSummary(
        long number,
        ConversationId id,
        Path project,
        @Nullable String title,
        Instant startedAt,
        Instant activeAt,
        int allowCount,
        int denyCount,
        boolean imported) {
    /** The title, or else the agent's id for the conversation, on one line. */
    public String label() {
        return Visible.line(requireNonNullElse(title, id.session()), 200);
    }
}

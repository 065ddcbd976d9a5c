package countersign.history.conversations;

import countersign.call.ConversationId;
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
    public String label() {
        return Titles.label(title, id);
    }
}

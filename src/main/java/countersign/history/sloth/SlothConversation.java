package countersign.history.sloth;

import countersign.grant.GrantDocument;
import countersign.grant.Side;
import countersign.history.conversations.SearchText;
import countersign.text.Visible;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A conversation of a Gaunt Sloth store. Its texts are as stored: neither masked nor escaped.
 *
 * @param key names the conversation within its store even if a rebuild renumbers it
 * @param title the start of the first prompt; null without turns
 * @param activeAt the time of the last turn, or else of the start; null when the stored text is not a time
 * @param document the grants in force, followed by any that a rebuild of the index would bring back
 * @param problem why the grants, or one copy of them, cannot be read
 * @param warning how the two copies of the grants differ, if they do
 */
public record SlothConversation(
        long id,
        String key,
        @Nullable String title,
        @Nullable String project,
        @Nullable String command,
        @Nullable Instant activeAt,
        GrantDocument document,
        @Nullable String problem,
        @Nullable String warning) {
    public int allowCount() {
        return document.grants().on(Side.ALLOW).size();
    }

    public int denyCount() {
        return document.grants().on(Side.DENY).size();
    }

    /** The title, or else the number, on one line and safe to show. */
    public String label() {
        return title == null || title.isBlank() ? "Conversation " + id : Visible.line(title.strip(), 200);
    }

    /** What cannot be read here may still be in force in a newer Gaunt Sloth. */
    boolean mayHoldGrants() {
        return !document.grants().isEmpty() || problem != null;
    }

    String searchText() {
        return SearchText.of(Objects.toString(title, ""), Objects.toString(project, ""), document.grants());
    }
}

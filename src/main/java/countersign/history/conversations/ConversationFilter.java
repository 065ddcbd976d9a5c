package countersign.history.conversations;

import countersign.text.BadInput;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Which conversations to list. A null agent or project means any.
 *
 * @param text as the person typed it
 */
public record ConversationFilter(
        String text, @Nullable String agent, @Nullable Path project, boolean withGrants) {
    public static final ConversationFilter ALL = new ConversationFilter("", null, null, false);

    private static final int MAX_TEXT = 500;

    public static ConversationFilter searching(String text) {
        return new ConversationFilter(text, null, null, false);
    }

    /** Throws {@link BadInput} if the text is too long. */
    public List<String> words() {
        if (text.length() > MAX_TEXT) {
            throw new BadInput("A search may be at most " + MAX_TEXT + " characters long.");
        }
        return SearchText.words(text);
    }
}

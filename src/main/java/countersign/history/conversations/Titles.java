package countersign.history.conversations;

import static java.util.Objects.requireNonNullElse;

import countersign.call.ConversationId;
import countersign.text.Secrets;
import countersign.text.Visible;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What is kept of a prompt or a title. */
public final class Titles {
    private static final int MAX_LENGTH = 200;

    private Titles() {}

    /** The title, or else the agent's id for the conversation, on one line. */
    public static String label(@Nullable String title, ConversationId conversation) {
        return Visible.line(requireNonNullElse(title, conversation.session()), MAX_LENGTH);
    }

    /** Its start, masked and on one line; empty if it is blank. */
    public static Optional<String> of(@Nullable String text) {
        return Optional.ofNullable(text)
                .filter(some -> !some.isBlank())
                .map(some -> Secrets.maskedStart(some.strip(), MAX_LENGTH).replaceAll("\\s+", " "));
    }
}

package countersign.history;

import countersign.text.Secrets;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What is kept of a prompt or a title. */
public final class Titles {
    private static final int MAX_LENGTH = 200;

    private Titles() {}

    /** Its start, masked and on one line; empty if it is blank. */
    public static Optional<String> of(@Nullable String text) {
        return Optional.ofNullable(text)
                .filter(some -> !some.isBlank())
                .map(some -> Secrets.maskedStart(some.strip(), MAX_LENGTH).replaceAll("\\s+", " "));
    }
}

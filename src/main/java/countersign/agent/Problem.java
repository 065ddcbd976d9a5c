package countersign.agent;

import countersign.text.Secrets;
import countersign.text.Words;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Something that keeps calls from the console. Both parts are whole sentences, and may quote files and paths. */
public record Problem(String what, String remedy) {
    /** For a terminal. */
    public List<String> lines() {
        return List.of("  Problem: " + what, "  To do:   " + remedy);
    }

    public static Problem unreadable(Path file, Exception failure) {
        String cause = failure instanceof IOException io ? Words.cause(io) : String.valueOf(failure.getMessage());
        return new Problem(file + " cannot be read: " + Secrets.mask(cause) + ".", "Correct that file.");
    }
}

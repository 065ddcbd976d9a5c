package countersign.ui.reading;

import countersign.call.Subject;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A file that a call would change, as it is now.
 *
 * @param text null if it is absent or cannot be shown
 * @param state what to say of it when there is no text
 */
record OnDisk(@Nullable String text, boolean exists, String state) {
    static final int MAX_BYTES = 2 << 20;

    static OnDisk read(Subject subject, String written) {
        try {
            Path file = subject.site().cwd().resolve(written);
            if (Files.notExists(file)) {
                return new OnDisk(null, false, "not on this disk yet");
            }
            if (!Files.isRegularFile(file) || Files.size(file) > MAX_BYTES) {
                return new OnDisk(null, true, "too large to compare or no plain file");
            }
            return new OnDisk(Files.readString(file), true, "");
        } catch (IOException | InvalidPathException e) {
            return new OnDisk(null, e instanceof IOException, "cannot be read as text");
        }
    }

    /** The path as short as is still clear, with what is to happen to the file. */
    String heading(Subject subject, String action, String written) {
        String project = subject.site().cwd() + File.separator;
        return action + " " + (written.startsWith(project) ? written.substring(project.length()) : written)
                + (state.isEmpty() ? "" : " (" + state + ")");
    }
}

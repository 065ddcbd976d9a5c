package countersign.ui.reading;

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

    /** A diff takes about 200 bytes of memory a line. */
    static final int MAX_LINES = 100_000;

    /** Whether the text is small enough for a diff. */
    static boolean isComparable(String text) {
        return text.length() <= MAX_BYTES && hasFewLines(text);
    }

    static boolean hasFewLines(String text) {
        return text.chars().filter(c -> c == '\n').count() <= MAX_LINES;
    }

    /** Where the files of a change are looked up. */
    record Folder(Path path, boolean compared) {
        OnDisk read(String written) {
            return compared ? OnDisk.read(path, written) : new OnDisk(null, false, "");
        }
    }

    private static OnDisk read(Path folder, String written) {
        try {
            Path file = folder.resolve(written);
            if (Files.notExists(file)) {
                return new OnDisk(null, false, "not on this disk yet");
            }
            String text = Files.isRegularFile(file) && Files.size(file) <= MAX_BYTES ? Files.readString(file) : null;
            return text != null && isComparable(text)
                    ? new OnDisk(text, true, "")
                    : new OnDisk(null, true, "too large to compare or no plain file");
        } catch (IOException | InvalidPathException e) {
            return new OnDisk(null, e instanceof IOException, "cannot be read as text");
        }
    }

    /** The path as short as is still clear, with what is to happen to the file. */
    String heading(Folder folder, String action, String written) {
        return action + " " + shortened(written, folder.path()) + (state.isEmpty() ? "" : " (" + state + ")");
    }

    static String shortened(String written, Path folder) {
        String start = folder + File.separator;
        return written.startsWith(start) ? written.substring(start.length()) : written;
    }
}

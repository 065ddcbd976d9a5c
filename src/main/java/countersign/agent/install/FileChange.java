package countersign.agent.install;

import static java.util.Objects.requireNonNull;

import countersign.project.file.AtomicFile;
import countersign.text.BadInput;
import countersign.text.Secrets;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A planned change to a text file, which can be shown before it is made.
 *
 * @param before null if the file does not exist
 * @param after null if it is not to exist
 */
public record FileChange(
        Path file, @Nullable String before, @Nullable String after) {
    private static final int MAX_MEGABYTES = 8;

    /** {@code edit} gets null for a file that does not exist, and may throw {@link BadInput}. */
    static FileChange plan(Path file, Function<@Nullable String, @Nullable String> edit) throws IOException {
        try {
            String before = read(file);
            return new FileChange(file, before, edit.apply(before));
        } catch (BadInput e) {
            throw new BadInput(file + " was left as it is: " + Secrets.mask(e.getMessage()), e);
        }
    }

    /** Null if there is no such file. Throws {@link BadInput} if there is one that cannot hold settings. */
    public static @Nullable String read(Path file) throws IOException {
        if (!Files.exists(file)) {
            if (Files.isSymbolicLink(file)) {
                throw new BadInput("it is a link to " + Files.readSymbolicLink(file) + ", which does not exist");
            }
            return null;
        }
        if (!Files.isRegularFile(file)) {
            throw new BadInput(Files.isDirectory(file) ? "it is a folder" : "it is not a regular file");
        }
        if (Files.size(file) > MAX_MEGABYTES << 20) {
            throw new BadInput("it is larger than " + MAX_MEGABYTES + " MB");
        }
        try {
            return Files.readString(file);
        } catch (CharacterCodingException e) {
            throw new BadInput("it is not UTF-8", e);
        }
    }

    public boolean isNeeded() {
        return !Objects.equals(after, before);
    }

    /** Throws unless the change can be made as it was shown. */
    void check() throws IOException {
        if (!Objects.equals(read(file), before)) {
            throw new IOException(file + " was changed by another program meanwhile; try again");
        }
        if (isNeeded() && before != null && !Files.isWritable(file)) {
            throw new AccessDeniedException(file.toString());
        }
    }

    void apply() throws IOException {
        if (!isNeeded()) {
            return;
        }
        check();
        if (after == null) {
            Files.delete(file);
        } else {
            Files.createDirectories(requireNonNull(file.getParent()));
            AtomicFile.write(file, after);
        }
    }
}

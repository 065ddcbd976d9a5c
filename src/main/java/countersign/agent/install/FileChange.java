package countersign.agent.install;

import static java.util.Objects.requireNonNull;

import countersign.project.AtomicFile;
import countersign.text.BadInput;
import countersign.text.Secrets;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A planned change to a text file, which can be shown before it is made.
 *
 * @param before null if the file does not exist
 */
public record FileChange(Path file, @Nullable String before, String after) {
    /** {@code edit} is gets null for a file that does not exist, and may throw {@link BadInput}. */
    static FileChange plan(Path file, Function<@Nullable String, String> edit) throws IOException {
        try {
            String before = read(file);
            return new FileChange(file, before, edit.apply(before));
        } catch (BadInput e) {
            throw new BadInput(file + " was left as it is: " + Secrets.mask(e.getMessage()), e);
        }
    }

    public boolean isNeeded() {
        return !after.equals(before);
    }

    void apply() throws IOException {
        if (!isNeeded()) {
            return;
        }
        if (!Objects.equals(read(file), before)) {
            throw new IOException(file + " was changed by another program meanwhile; try again");
        }
        Files.createDirectories(requireNonNull(file.getParent()));
        AtomicFile.write(file, after);
    }

    private static @Nullable String read(Path file) throws IOException {
        if (Files.isDirectory(file)) {
            throw new BadInput("it is a folder");
        }
        try {
            return Files.readString(file);
        } catch (CharacterCodingException e) {
            throw new BadInput("it is not UTF-8", e);
        } catch (NoSuchFileException e) {
            if (Files.isSymbolicLink(file)) {
                throw new BadInput("it is a link to " + Files.readSymbolicLink(file) + ", which does not exist", e);
            }
            return null;
        }
    }
}

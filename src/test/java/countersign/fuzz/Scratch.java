package countersign.fuzz;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Throw-away folders for the targets, which have no test framework to make them. */
public final class Scratch {
    private Scratch() {}

    /** A new folder under the home folder, which both Maven and bin/fuzz point at a throw-away place. */
    public static Path folder() {
        try {
            Path home = Files.createDirectories(Path.of(System.getProperty("user.home")));
            return Files.createTempDirectory(home, "fuzz").toRealPath();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static Path write(Path file, byte[] content) {
        try {
            Files.createDirectories(file.getParent());
            return Files.write(file, content);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

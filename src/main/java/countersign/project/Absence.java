package countersign.project;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/**
 * Tells entries that are only out of sight from entries that were deleted by hand. In doubt an allow was deleted, and a
 * refusal was not.
 */
final class Absence {

    private Absence() {}

    /** Git writes its index after any file that it changes, also where it logs nothing, as for {@code git restore}. */
    static boolean mayBeByGit(Path root, ListFolder folder, Path list) {
        Path git = root.resolve(".git");
        Path index = git.resolve("index");
        try {
            return folder.isShared()
                    && (Files.isRegularFile(git)
                            || Files.exists(git.resolve("index.lock"))
                            || (Files.exists(index)
                                    && Files.getLastModifiedTime(index).compareTo(Files.getLastModifiedTime(list))
                                            >= 0));
        } catch (IOException e) {
            return true;
        }
    }

    /** Whether the project's folder is gone or empty. */
    static boolean isAway(Path root) {
        if (!Files.isDirectory(root)) {
            return true;
        }
        try (Stream<Path> files = Files.list(root)) {
            return files.findAny().isEmpty();
        } catch (IOException | UncheckedIOException e) {
            return false;
        }
    }
}

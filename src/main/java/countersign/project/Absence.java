package countersign.project;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Tells entries that are only out of sight from entries that were deleted by hand. In doubt an allow was deleted, and a
 * refusal was not.
 */
final class Absence {
    /** A line of git's log of HEAD for a checkout, stash, pull or the like. A commit changes no file. */
    private static final Pattern MOVE = Pattern.compile("> (\\d{1,18}) [+-]\\d{4}\\t(?!commit)");

    /** Git logs a move once it has written the files. */
    private static final int MOVE_SECONDS = 5;

    private Absence() {}

    /** Whether the project is not there at all, or the last change to its list was git's. */
    static boolean isPassing(Path root, ListFolder folder, Path list) {
        try {
            return isUnmounted(root) || (folder.isShared() && gitMovedAt(root, lastChange(list)));
        } catch (IOException | UncheckedIOException e) {
            return false;
        }
    }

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
        try {
            return isUnmounted(root);
        } catch (IOException | UncheckedIOException e) {
            return false;
        }
    }

    private static boolean isUnmounted(Path root) throws IOException {
        if (!Files.isDirectory(root)) {
            return true;
        }
        try (Stream<Path> files = Files.list(root)) {
            return files.findAny().isEmpty();
        }
    }

    /** In seconds. A file that is gone has left its time on the folder that held it. */
    private static long lastChange(Path path) throws IOException {
        return Files.exists(path)
                ? Files.getLastModifiedTime(path).to(TimeUnit.SECONDS)
                : lastChange(requireNonNull(path.getParent()));
    }

    private static boolean gitMovedAt(Path root, long second) throws IOException {
        Path log = root.resolve(".git/logs/HEAD");
        if (!Files.isRegularFile(log)) {
            return false;
        }
        try (Stream<String> lines = Files.lines(log, ISO_8859_1)) {
            return lines.map(MOVE::matcher)
                    .filter(Matcher::find)
                    .mapToLong(move -> Long.parseLong(move.group(1)) - second)
                    .anyMatch(later -> later >= 0 && later <= MOVE_SECONDS);
        }
    }
}

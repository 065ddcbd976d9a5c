package countersign.agent.rules;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import countersign.grant.Side;
import countersign.text.Words;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A file of an agent's rules.
 *
 * @param project whose it is; null for the user's own
 * @param shared whether it may have come with a clone, so that someone else wrote it
 */
public record RuleFile(Path path, @Nullable Path project, boolean shared) {

    public static RuleFile of(Path path, @Nullable Path project) {
        return new RuleFile(path, project, project != null);
    }

    /** A file that the agent keeps out of git. It is the person's own, unless the repository holds it after all. */
    public static RuleFile personal(Path path, Path project) {
        return new RuleFile(path, project, Files.exists(path) && mayBeTracked(path, project));
    }

    /** Reads the files of a folder whose names end so, in the order of their names. */
    public static List<OwnRule> readAll(
            Path folder, String ending, @Nullable Path project, Function<RuleFile, List<OwnRule>> reader) {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> file.toString().endsWith(ending))
                    .sorted()
                    .flatMap(file -> reader.apply(of(file, project)).stream())
                    .toList();
        } catch (IOException | UncheckedIOException e) {
            return List.of(of(folder, project).unreadable(e));
        }
    }

    /** What stands in the listing for a file that cannot be read. */
    public OwnRule unreadable(Exception failure) {
        String cause = failure instanceof IOException io ? Words.cause(io) : String.valueOf(failure.getMessage());
        return new OwnRule(
                String.valueOf(path.getFileName()),
                this,
                Side.DENY,
                RuleMeaning.skip("The file cannot be read: " + cause + "."));
    }

    /** Looks in git's index itself: running git in a stranger's clone could run the stranger's code. */
    private static boolean mayBeTracked(Path path, Path project) {
        Path git = project.resolve(".git");
        Path relative = project.relativize(path);
        try {
            if (!path.toRealPath().equals(project.toRealPath().resolve(relative))) {
                return true;
            }
            if (!Files.exists(git.resolve("index"))) {
                return Files.isRegularFile(git);
            }
            // Version 4 of the index leaves out what a name shares with the one before it, such as "settings.".
            String index = Files.readString(git.resolve("index"), ISO_8859_1).toLowerCase(Locale.ROOT);
            String name = relative.toString().replace('\\', '/');
            return index.contains(
                    index.startsWith("dirc\0\0\0\4") ? name.replaceFirst(".*?\\.(?=\\w+\\.\\w+$)", "") : name);
        } catch (IOException _) {
            return true;
        }
    }
}

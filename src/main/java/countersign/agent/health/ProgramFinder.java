package countersign.agent.health;

import countersign.project.Home;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Looks for programs without running them. */
record ProgramFinder(Home home) {
    /** Where installers put the agents. A desktop session's PATH often lacks these. */
    private static final List<String> USUAL = List.of(
            ".local/bin",
            ".claude/local",
            ".opencode/bin",
            ".npm-global/bin",
            ".bun/bin",
            ".volta/bin",
            ".local/share/pnpm",
            "/usr/local/bin",
            "/opt/homebrew/bin");

    Optional<Path> onPath(String name) {
        return first(
                Stream.of(home.environment()
                                .getOrDefault("PATH", "/usr/bin:/bin")
                                .split(File.pathSeparator, -1))
                        .map(Path::of)
                        .filter(Path::isAbsolute),
                name);
    }

    Optional<Path> anywhere(String name) {
        return onPath(name)
                .or(() -> first(USUAL.stream().map(home.user()::resolve), name))
                .or(() -> underNvm(name));
    }

    private Optional<Path> underNvm(String name) {
        try (Stream<Path> versions = Files.list(home.user().resolve(".nvm/versions/node"))) {
            return first(versions.sorted().map(version -> version.resolve("bin")), name);
        } catch (IOException _) {
            return Optional.empty();
        }
    }

    private static Optional<Path> first(Stream<Path> folders, String name) {
        return folders.map(folder -> folder.resolve(name))
                .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
                .findFirst();
    }
}

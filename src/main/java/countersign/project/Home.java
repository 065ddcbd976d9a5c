package countersign.project;

import countersign.call.AgentSettings;
import countersign.call.KnownAgents;
import countersign.text.BadInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The console's data folder and the agents' own, found from the environment as the agents find theirs. */
public record Home(Path folder, Path user, Map<String, String> environment) {
    public static Home of(Map<String, String> environment) {
        Path user = path(environment, "HOME")
                .or(() -> path(environment, "USERPROFILE"))
                .orElseThrow(() -> new BadInput("HOME is not set"));
        return new Home(
                path(environment, "COUNTERSIGN_HOME").orElseGet(() -> platformFolder(environment, user)),
                user,
                Map.copyOf(environment));
    }

    /** The same person with another data folder. */
    public Home at(Path other) {
        return new Home(other, user, environment);
    }

    public Path socket() {
        return folder.resolve("console.sock");
    }

    public Path standbySocket() {
        return folder.resolve("standby.sock");
    }

    public Path database() {
        return folder.resolve("history.db");
    }

    public Path config() {
        return folder.resolve("config.json");
    }

    /** The user's own folder of an agent. */
    public Path folderOf(AgentSettings agent) {
        return agent.userFolder(user, environment);
    }

    /** What the launcher says that it runs, which is what checks the refusals while the console is closed. */
    public static List<Path> program() {
        return System.getProperty("countersign.program", "")
                .lines()
                .map(Path::of)
                .toList();
    }

    /** What no grant may edit: whoever changes these decides what is asked. */
    public List<Path> guarded() {
        Stream<Path> settings = KnownAgents.settings().stream()
                .flatMap(agent -> agent.guarded().stream()
                        .filter(file -> !file.contains("*"))
                        .map(folderOf(agent)::resolve));

        return Stream.of(
                        Stream.of(folder),
                        settings,
                        KnownAgents.all().stream().flatMap(agent -> agent.connectedTo(folder).stream()),
                        program().stream())
                .flatMap(paths -> paths)
                .toList();
    }

    /** Makes the folder, or an existing one, private to its owner. That is all that guards the socket and the data. */
    public void create() throws IOException {
        if (!folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            Files.createDirectories(folder);
            return;
        }
        Set<PosixFilePermission> owner = PosixFilePermissions.fromString("rwx------");
        // The folders above it too, whatever the umask: whoever can write in one can put another home in its place.
        Files.createDirectories(folder, PosixFilePermissions.asFileAttribute(owner));
        Set<PosixFilePermission> mode = Files.getPosixFilePermissions(folder);
        if (mode.retainAll(owner)) {
            Files.setPosixFilePermissions(folder, mode);
        }
    }

    private static Path platformFolder(Map<String, String> environment, Path user) {
        String system = System.getProperty("os.name");
        if (system.startsWith("Mac")) {
            return user.resolve("Library/Application Support/Countersign");
        }
        if (system.startsWith("Windows")) {
            return path(environment, "LOCALAPPDATA")
                    .orElse(user.resolve("AppData/Local"))
                    .resolve("Countersign");
        }
        return path(environment, "XDG_DATA_HOME")
                .orElse(user.resolve(".local/share"))
                .resolve("countersign");
    }

    private static Optional<Path> path(Map<String, String> environment, String name) {
        return Optional.ofNullable(environment.get(name))
                .filter(value -> !value.isBlank())
                .map(value -> Path.of(value).toAbsolutePath().normalize());
    }
}

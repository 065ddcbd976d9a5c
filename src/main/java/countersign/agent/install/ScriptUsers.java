package countersign.agent.install;

import static java.util.Objects.requireNonNullElse;

import countersign.call.RealPath;
import countersign.text.BadInput;
import countersign.text.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The settings files that run one hook script. All of an agent's profiles share it, and their hooks do nothing without it,
 * so its last lines name them.
 *
 * @param body the script without those lines
 */
public record ScriptUsers(String body, List<String> lines) {
    private static final String PREFIX = "# Run by ";

    /** Stands for those of a script that names none, as in the first release. */
    private static final String UNKNOWN = PREFIX + "settings that an earlier version connected\n";

    /** {@code script} is null if there is none. */
    static ScriptUsers of(@Nullable String script) {
        if (script == null) {
            return new ScriptUsers("", List.of());
        }
        int end = script.indexOf("\n" + PREFIX) + 1;
        return end == 0
                ? new ScriptUsers(script, List.of(UNKNOWN))
                : new ScriptUsers(
                        script.substring(0, end),
                        script.substring(end)
                                .lines()
                                .filter(line -> line.startsWith(PREFIX))
                                .map(line -> line + "\n")
                                .toList());
    }

    /** Those that the agent's script in this data folder names. */
    public static List<Path> settingsFiles(String agent, Path data) {
        try {
            return of(FileChange.read(data.resolve(HookScript.fileName(agent)))).lines.stream()
                    .filter(line -> !line.equals(UNKNOWN))
                    .map(line -> RealPath.parse(
                            Json.parse(line.substring(PREFIX.length())).stringValue("")))
                    .filter(path -> path != null && path.isAbsolute())
                    .map(Objects::requireNonNull)
                    .toList();
        } catch (IOException | BadInput damaged) {
            return List.of();
        }
    }

    boolean has(Path settings) {
        return lines.contains(line(settings));
    }

    ScriptUsers with(Path settings) {
        return new ScriptUsers(
                body,
                Stream.concat(lines.stream(), Stream.of(line(settings)))
                        .distinct()
                        .toList());
    }

    ScriptUsers without(Path settings) {
        String gone = line(settings);
        return new ScriptUsers(
                body, lines.stream().filter(line -> !line.equals(gone)).toList());
    }

    /** The given script, run by these files. */
    String after(String script) {
        return script + String.join("", lines);
    }

    /** As JSON, so that no name can end the comment. */
    private static String line(Path settings) {
        Path real = requireNonNullElse(RealPath.of(settings), settings);
        return PREFIX + Json.compact(Json.object().stringNode(real.toString())) + "\n";
    }
}

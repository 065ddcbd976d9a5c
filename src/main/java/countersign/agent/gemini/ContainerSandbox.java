package countersign.agent.gemini;

import countersign.agent.Problem;
import countersign.agent.health.SettingsFiles;
import countersign.agent.install.FileChange;
import countersign.project.Home;
import countersign.text.BadInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Gemini CLI can start itself again in a container, and leaves the user's hooks out of the settings that it takes there. */
final class ContainerSandbox {
    private static final String VARIABLE = "GEMINI_SANDBOX";
    private static final Pattern ASSIGNMENT =
            Pattern.compile("(?m)^\\h*(?:export\\h+)?" + VARIABLE + "\\h*[=:]\\h*[\"'`]?([\\w-]+)");
    private static final Set<String> CONTAINERS = Set.of("docker", "podman", "runsc", "lxc");

    private record Choice(String sandbox, String source) {
        /** Left to itself, Gemini CLI picks the system's own sandbox on macOS and a container elsewhere. */
        boolean isContainer() {
            return CONTAINERS.contains(sandbox)
                    || (Set.of("true", "1").contains(sandbox)
                            && !System.getProperty("os.name").startsWith("Mac"));
        }
    }

    private ContainerSandbox() {}

    /** For a start in this folder. The places are looked at in Gemini CLI's own order. */
    static Optional<Problem> find(Home home, Path folder) {
        Path own = home.folderOf(GeminiCli.SETTINGS);
        return Optional.ofNullable(home.environment().get(VARIABLE))
                .filter(value -> !value.isBlank())
                .map(value -> variable(value, "the environment"))
                .or(() -> envFile(folder, own).flatMap(ContainerSandbox::inEnvFile))
                .or(() -> inSettings(folder.resolve(".gemini/settings.json")))
                .or(() -> inSettings(own.resolve("settings.json")))
                .filter(Choice::isContainer)
                .map(choice -> new Problem(
                        "Gemini CLI runs in a container, because of " + choice.source()
                                + ". It drops your hooks there, so no refusal holds.",
                        "Remove that setting, if you want Countersign to see its calls."));
    }

    /** Only the nearest is read. */
    private static Optional<Path> envFile(Path folder, Path own) {
        return Stream.concat(
                        Stream.iterate(folder, Objects::nonNull, Path::getParent)
                                .flatMap(one -> Stream.of(one.resolve(".gemini/.env"), one.resolve(".env"))),
                        Stream.of(own.resolve(".env"), own.resolveSibling(".env")))
                .filter(Files::exists)
                .findFirst();
    }

    private static Optional<Choice> inEnvFile(Path file) {
        try {
            return ASSIGNMENT
                    .matcher(Objects.requireNonNullElse(FileChange.read(file), ""))
                    .results()
                    .reduce((_, later) -> later)
                    .map(line -> variable(line.group(1), file.toString()));
        } catch (IOException | BadInput _) {
            return Optional.empty();
        }
    }

    private static Choice variable(String value, String where) {
        return new Choice(value.strip().toLowerCase(Locale.ROOT), VARIABLE + " in " + where);
    }

    private static Optional<Choice> inSettings(Path file) {
        JsonNode setting = SettingsFiles.orEmpty(file).at("/tools/sandbox");
        if (setting.isMissingNode() || setting.isNull()) {
            return Optional.empty();
        }
        String sandbox = !setting.isObject()
                ? setting.asString("")
                : setting.path("enabled").booleanValue(false)
                        ? setting.path("command").stringValue("true")
                        : "false";
        return Optional.of(new Choice(sandbox, "\"tools.sandbox\" in " + file));
    }
}

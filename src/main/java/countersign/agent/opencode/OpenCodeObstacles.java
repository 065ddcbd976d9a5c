package countersign.agent.opencode;

import static java.util.Objects.requireNonNullElse;

import countersign.agent.Problem;
import countersign.agent.health.SettingsFiles;
import countersign.agent.install.FileChange;
import countersign.project.Home;
import countersign.text.BadInput;
import countersign.text.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Version 1 can be told to load no plug-ins, and version 2 to drop one by its id. */
final class OpenCodeObstacles {
    private static final String ID = "countersign";

    private static final JsonMapper JSONC = JsonMapper.builder()
            .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
            .build();

    private OpenCodeObstacles() {}

    static List<Problem> find(Home home, List<Path> folders) {
        List<Problem> problems = new ArrayList<>();
        String pure = home.environment().getOrDefault("OPENCODE_PURE", "");
        if (Set.of("1", "true", "yes", "on", "y").contains(pure.toLowerCase(Locale.ROOT))) {
            problems.add(new Problem(
                    "OPENCODE_PURE is set, so OpenCode 1 loads no plug-in and no refusal holds.",
                    "Remove it from your environment."));
        }
        for (Path file : configFiles(home, folders)) {
            removal(read(file))
                    .ifPresent(entry ->
                            problems.add(SettingsFiles.switchedOff(file, "\"" + entry + "\" under \"plugins\"")));
        }
        return problems;
    }

    /** It reads those of every folder above the one that it works in. */
    private static List<Path> configFiles(Home home, List<Path> folders) {
        Stream<Path> ofProjects = folders.stream()
                .flatMap(folder -> Stream.iterate(folder, above -> above != null, Path::getParent))
                .flatMap(folder -> Stream.of(folder, folder.resolve(OpenCode.SETTINGS.folder())));
        Stream<Path> named = Stream.ofNullable(home.environment().get("OPENCODE_CONFIG"))
                .filter(file -> !file.isBlank())
                .map(Path::of);
        return Stream.concat(
                        named,
                        Stream.concat(Stream.of(home.folderOf(OpenCode.SETTINGS)), ofProjects)
                                .flatMap(folder ->
                                        OpenCode.SETTINGS.anywhere().stream().map(folder::resolve)))
                .distinct()
                .toList();
    }

    /** A file that cannot be read switches nothing off. */
    private static JsonNode read(Path file) {
        try {
            return JSONC.readTree(requireNonNullElse(FileChange.read(file), "{}"));
        } catch (IOException | BadInput | JacksonException _) {
            return Json.object();
        }
    }

    /** The last entry that names the plug-in counts. */
    private static Optional<String> removal(JsonNode config) {
        return config.path("plugins")
                .valueStream()
                .map(entry -> entry.stringValue(""))
                .filter(entry -> Set.of(ID, "*").contains(entry.replaceFirst("^-", "")))
                .reduce((_, later) -> later)
                .filter(entry -> entry.startsWith("-"));
    }
}

package countersign.agent.gemini;

import countersign.agent.InstalledHook;
import countersign.agent.Problem;
import countersign.agent.health.SettingsFiles;
import countersign.project.Home;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Gemini CLI can switch off all hooks, or single ones by their name or, if they have none, their command. */
final class GeminiObstacles {
    private GeminiObstacles() {}

    static List<Problem> find(Home home, List<InstalledHook> hooks, List<Path> folders) {
        Set<JsonNode> names = hooks.stream()
                .map(hook -> hook.handler().path(hook.handler().has("name") ? "name" : "command"))
                .collect(Collectors.toSet());
        List<Problem> problems = new ArrayList<>();
        for (Path folder : Stream.concat(
                        Stream.of(home.folderOf(GeminiCli.SETTINGS)),
                        folders.stream().map(one -> one.resolve(".gemini")))
                .toList()) {
            Path file = folder.resolve("settings.json");
            JsonNode config = SettingsFiles.orEmpty(file).path("hooksConfig");
            if (SettingsFiles.isFalse(config.path("enabled"))) {
                problems.add(SettingsFiles.switchedOff(file, "\"enabled\": false under \"hooksConfig\""));
            } else if (config.path("disabled").valueStream().anyMatch(names::contains)) {
                problems.add(SettingsFiles.switchedOff(file, "Countersign's hooks under \"hooksConfig.disabled\""));
            }
        }
        Stream.concat(Stream.of(home.user()), folders.stream())
                .flatMap(folder -> ContainerSandbox.find(home, folder).stream())
                .forEach(problems::add);
        return problems;
    }
}

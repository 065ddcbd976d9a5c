package countersign.agent.claude;

import countersign.agent.Problem;
import countersign.agent.health.SettingsFiles;
import countersign.project.Home;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Claude Code runs no hook under {@code disableAllHooks}. */
final class ClaudeObstacles {
    private static final String SWITCH = "disableAllHooks";

    private ClaudeObstacles() {}

    static List<Problem> find(Home home, List<Path> folders) {
        return Stream.concat(
                        Stream.of(home.folderOf(ClaudeCode.SETTINGS).resolve("settings.json")),
                        folders.stream().flatMap(ClaudeObstacles::deciding))
                .filter(file -> SettingsFiles.orEmpty(file).path(SWITCH).booleanValue(false))
                .map(file -> SettingsFiles.switchedOff(file, "\"" + SWITCH + "\": true"))
                .toList();
    }

    /** A project's local settings outrank its shared ones. */
    private static Stream<Path> deciding(Path folder) {
        return Stream.of(".claude/settings.local.json", ".claude/settings.json")
                .map(folder::resolve)
                .filter(file -> SettingsFiles.orEmpty(file).has(SWITCH))
                .limit(1);
    }
}

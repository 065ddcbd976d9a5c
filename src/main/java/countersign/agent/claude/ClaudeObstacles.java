package countersign.agent.claude;

import countersign.agent.Problem;
import countersign.agent.health.SettingsFiles;
import countersign.project.Home;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Claude Code runs no hook under {@code disableAllHooks}. */
final class ClaudeObstacles {
    private ClaudeObstacles() {}

    static List<Problem> find(Home home, List<Path> folders) {
        return SettingsFiles.disablingAllHooks(Stream.concat(
                Stream.of(home.folderOf(ClaudeCode.SETTINGS).resolve("settings.json")),
                folders.stream().flatMap(ClaudeObstacles::deciding)));
    }

    /** A project's local settings outrank its shared ones. */
    private static Stream<Path> deciding(Path folder) {
        return Stream.of(".claude/settings.local.json", ".claude/settings.json")
                .map(folder::resolve)
                .filter(file -> SettingsFiles.orEmpty(file).has(SettingsFiles.DISABLE_ALL_HOOKS))
                .limit(1);
    }
}

package countersign.agent.install;

import static java.util.Objects.requireNonNull;

import countersign.agent.HookAgent;
import countersign.project.AtomicFile;
import countersign.project.Home;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** What connecting an agent would change. Making the plan writes nothing. */
public record ConnectPlan(Home home, FileChange script, FileChange settings) {
    /**
     * Reads the files as they are now.
     *
     * @param launcher the words that run {@code countersign}
     * @throws BadInput if the agent's settings cannot be read
     */
    public static ConnectPlan of(HookAgent agent, Home home, List<String> launcher) throws IOException {
        var script = new HookScript(agent, home);
        var entries = new HookEntries(agent, script);
        return new ConnectPlan(
                home,
                FileChange.plan(script.path(), _ -> script.text(launcher)),
                FileChange.plan(agent.settingsFile(home), before -> JsonText.edit(before, entries::addTo)));
    }

    /** The words that run this program again, whatever the agent's environment. */
    public static List<String> ownLauncher() {
        String launcher = System.getProperty("countersign.launcher");
        return launcher == null
                ? List.of("countersign")
                : List.of("JAVA_HOME=" + System.getProperty("java.home"), "/bin/sh", launcher);
    }

    /** Where the settings are copied before they change; empty if there is nothing to keep. */
    public Optional<Path> backup() {
        return settings.isNeeded() && settings.before() != null
                ? Optional.of(settings.file().resolveSibling(settings.file().getFileName() + ".countersign-backup"))
                : Optional.empty();
    }

    public void apply() throws IOException {
        home.create();
        script.apply();
        if (backup().isPresent()) {
            AtomicFile.write(backup().orElseThrow(), requireNonNull(settings.before()));
        }
        settings.apply();
    }
}

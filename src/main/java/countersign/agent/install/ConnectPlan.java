package countersign.agent.install;

import static java.util.Objects.requireNonNull;

import countersign.agent.HookAgent;
import countersign.project.Home;
import countersign.project.file.AtomicFile;
import countersign.text.BadInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What connecting or disconnecting an agent would change. Making the plan writes nothing.
 *
 * @param backup where the settings are copied before they change; empty if there is nothing to keep
 */
public record ConnectPlan(
        boolean connects, HookAgent agent, Home home, FileChange script, FileChange settings, Optional<Path> backup) {
    /**
     * Plans to connect, from the files as they are now.
     *
     * @param launcher the words that run {@code countersign}
     * @throws BadInput if the hook cannot work here, or the agent's settings cannot be read
     */
    public static ConnectPlan of(HookAgent agent, Home home, List<String> launcher) throws IOException {
        whyImpossible().ifPresent(cause -> {
            throw new BadInput(agent.title() + " cannot be connected. " + cause);
        });
        Path file = agent.settingsFile(home);
        var script = new HookScript(agent, home);
        return of(
                true,
                agent,
                home,
                FileChange.plan(
                        script.path(),
                        before -> ScriptUsers.of(before).with(file).after(script.text(launcher))),
                FileChange.plan(file, HookFile.of(script)::connected));
    }

    /** Plans to disconnect. Throws {@link BadInput} if the agent's settings cannot be read. */
    public static ConnectPlan removal(HookAgent agent, Home home) throws IOException {
        var script = new HookScript(agent, home);
        Path file = agent.settingsFile(home);
        return of(
                false,
                agent,
                home,
                FileChange.plan(script.path(), before -> released(script, file, before)),
                FileChange.plan(file, before -> HookFile.of(script).disconnected(file, before)));
    }

    /** The words that run this program again, whatever the agent's environment. */
    public static List<String> ownLauncher() {
        String launcher = System.getProperty("countersign.launcher");
        return launcher == null
                ? List.of("countersign")
                : List.of("JAVA_HOME=" + System.getProperty("java.home"), "/bin/sh", launcher);
    }

    /** Why no hook can work on this system, if none can. An agent may run a call whose hook has failed. */
    public static Optional<String> whyImpossible() {
        if (System.getProperty("os.name").startsWith("Windows")) {
            return Optional.of("The hook is a script for /bin/sh, and on Windows agents may run hooks in PowerShell, "
                    + "where it fails and the call runs unchecked. Use both the agent and Countersign in WSL.");
        }
        return Files.isExecutable(Path.of("/bin/sh"))
                ? Optional.empty()
                : Optional.of("The hook is a script for /bin/sh, which this system lacks.");
    }

    public boolean isNeeded() {
        return script.isNeeded() || settings.isNeeded();
    }

    /** Changes nothing if either file no longer holds the text that the plan was made from. */
    public void apply() throws IOException {
        settings.check();
        script.check();
        if (backup.isPresent()) {
            AtomicFile.writePrivate(backup.orElseThrow(), out -> out.write(requireNonNull(settings.before())));
        }
        // In this order, a failure half way never leaves entries without their script.
        if (connects) {
            home.create();
            script.apply();
            settings.apply();
        } else {
            settings.apply();
            script.apply();
        }
    }

    /** What to tell the person once the plan is applied, a sentence or two at a time. */
    public List<String> report() {
        List<String> lines = new ArrayList<>();
        String title = agent.title();
        Path file = settings.file();
        if (!connects) {
            lines.add(
                    isNeeded()
                            ? "Disconnected " + title + ": " + file
                                    + " has no hooks of Countersign's now. Your grants are kept."
                            : title + " is not connected.");
        } else if (settings.isNeeded()) {
            lines.add("Connected " + title + ": its hooks are in " + file + ".");
            lines.add(agent.afterConnecting());
        } else {
            lines.add(
                    isNeeded()
                            ? "Renewed the hook script of " + title + ", " + script.file() + "."
                            : title + " is already connected: its hooks are in " + file + ".");
        }
        backup.ifPresent(copy -> lines.add("The file as it was is kept as " + copy + "."));
        return lines;
    }

    private static ConnectPlan of(
            boolean connects, HookAgent agent, Home home, FileChange script, FileChange settings) {
        return new ConnectPlan(
                connects,
                agent,
                home,
                script,
                settings,
                Optional.ofNullable(settings.before())
                        .filter(_ -> settings.isNeeded() && settings.after() != null)
                        .map(new Backups(settings.file())::placeFor));
    }

    /** The script once this file no longer runs it; null if no other does. */
    private static @Nullable String released(HookScript script, Path file, @Nullable String text) {
        ScriptUsers users = ScriptUsers.of(text);
        if (!users.has(file)) {
            return text;
        }
        ScriptUsers left = users.without(file);
        for (Path copy : script.runnersBeside(file)) {
            left = left.with(copy);
        }
        return left.lines().isEmpty() ? null : left.after(left.body());
    }
}

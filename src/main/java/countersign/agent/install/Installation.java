package countersign.agent.install;

import static java.nio.charset.StandardCharsets.UTF_8;

import countersign.agent.HookAgent;
import countersign.agent.InstalledHook;
import countersign.project.Home;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What there is of an agent's hook on disk.
 *
 * @param missing the events that have no entry, except those that only add to the record or the board
 * @param elsewhere whether an entry runs the script of another home
 * @param entriesCurrent whether connecting would leave the entries as they are
 * @param expected whether the script names this settings file as one that runs it
 * @param launcher the words with which the script runs {@code countersign}; empty unless it is what this version writes
 */
public record Installation(
        List<InstalledHook> hooks,
        List<String> missing,
        boolean elsewhere,
        boolean entriesCurrent,
        Path script,
        boolean hasScript,
        boolean expected,
        List<String> launcher) {
    private static final String PLACEHOLDER = "\0";

    /** Throws {@link BadInput} if the agent's settings cannot be read. */
    public static Installation of(HookAgent agent, Home home) throws IOException {
        var script = new HookScript(agent, home);
        HookFile file = HookFile.of(script);
        String text = FileChange.read(agent.settingsFile(home));
        List<InstalledHook> hooks = file.hooksIn(text);
        Set<String> events = hooks.stream().map(InstalledHook::event).collect(Collectors.toSet());
        boolean hasScript = hasScript(agent, home);
        ScriptUsers users = ScriptUsers.of(hasScript ? new String(Files.readAllBytes(script.path()), UTF_8) : null);
        return new Installation(
                hooks,
                file.hooksIn(file.connected(null)).stream()
                        .map(InstalledHook::event)
                        .filter(event -> !events.contains(event)
                                && !agent.followUpEvents().contains(event)
                                && !agent.boardEvents().contains(event))
                        .toList(),
                !hooks.stream().allMatch(script::isRunBy),
                file.isCurrent(text),
                script.path(),
                hasScript,
                users.has(agent.settingsFile(home)),
                launcherIn(users.body(), script));
    }

    /** Whether the agent has been connected to this home. It reads no file. */
    public static boolean hasScript(HookAgent agent, Home home) {
        return Files.isRegularFile(new HookScript(agent, home).path());
    }

    /** Any launcher will do, so that a script written by another copy of this version is not called outdated. */
    private static List<String> launcherIn(String text, HookScript script) {
        Matcher written = Pattern.compile(
                        Stream.of(script.text(List.of(PLACEHOLDER)).split(ShellWords.quote(PLACEHOLDER), -1))
                                .map(Pattern::quote)
                                .collect(Collectors.joining("(.+)")))
                .matcher(text);
        return written.matches() ? ShellWords.unquote(written.group(1)) : List.of();
    }
}

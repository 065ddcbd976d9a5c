package countersign.agent.install;

import static countersign.agent.install.ShellWords.quote;
import static java.util.Objects.requireNonNull;

import countersign.agent.HookAgent;
import countersign.agent.InstalledHook;
import countersign.call.Outcome;
import countersign.call.RealPath;
import countersign.gate.Request;
import countersign.project.Home;
import countersign.text.BadInput;
import countersign.text.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The script that an agent's hooks run. It lives in the console's home, where no rebuild or upgrade touches it. */
record HookScript(HookAgent agent, Home home) {
    /** News is answered at once, so only a console that is stuck takes this long. */
    static final Duration NEWS_TIMEOUT = Duration.ofSeconds(10);

    /** How much sooner than the agent curl gives up, so that the script still has the last word. */
    private static final Duration MARGIN = Duration.ofSeconds(5);

    private static final Pattern BLANK = Pattern.compile("@([A-Z_]+)@");

    String fileName() {
        return fileName(agent.name());
    }

    static String fileName(String agent) {
        return "countersign-hook-" + agent + ".sh";
    }

    Path path() {
        return home.folder().resolve(fileName());
    }

    /** The command for the agent's settings. It does nothing once the home is deleted, rather than block every call. */
    String command(String event) {
        String script = quote(path().toString());
        return "[ ! -e " + script + " ] || exec /bin/sh " + script + " " + event;
    }

    /** Settings in the folders next to this file's that run the script: a profile is often a copy, and never connected. */
    List<Path> runnersBeside(Path file) {
        Path folder = agent.settings().map(home::folderOf).orElse(requireNonNull(file.getParent()));
        try (Stream<Path> siblings = Files.list(folder.resolveSibling("."))) {
            return siblings.filter(sibling -> sibling.getFileName().toString().contains(agent.name()))
                    .map(sibling -> sibling.resolve(folder.relativize(file)).normalize())
                    .filter(other -> !Objects.equals(RealPath.of(other), RealPath.of(file)) && isRunBy(other))
                    .toList();
        } catch (IOException | UncheckedIOException _) {
            return List.of();
        }
    }

    /** Whether the entry runs this script, and not that of another home. */
    boolean isRunBy(InstalledHook hook) {
        return hook.handler().path("command").asString().contains(quote(path().toString()));
    }

    private boolean isRunBy(Path settings) {
        try {
            return HookFile.of(this).hooksIn(FileChange.read(settings)).stream().anyMatch(this::isRunBy);
        } catch (IOException | BadInput _) {
            return false;
        }
    }

    String text(List<String> launcher) {
        var unchecked = new Outcome(
                Outcome.Decision.HAND_BACK,
                Outcome.By.CONFIG,
                "Countersign could not be started to check this call against your refusals. Run `countersign connect "
                        + agent.name() + "` again, or delete " + path() + " to switch the hook off.");
        var withdrawn =
                new Outcome(Outcome.Decision.DENY, Outcome.By.WITHDRAWN, "The agent was interrupted before an answer.");
        Map<String, String> values = Map.ofEntries(
                Map.entry("AGENT", agent.name()),
                Map.entry("SOCKET", quote(home.socket().toString())),
                Map.entry("STANDBY", quote(home.standbySocket().toString())),
                Map.entry("HOME", quote(home.folder().toString())),
                Map.entry("LAUNCHER", launcher.stream().map(ShellWords::quote).collect(Collectors.joining(" "))),
                Map.entry("SCREEN_EVENT", requireNonNull(agent.callEvents().get(Request.Stage.SCREEN))),
                Map.entry("FOLLOW_UP_EVENTS", String.join(" | ", agent.followUpEvents())),
                Map.entry("NEWS_EVENTS", String.join(" | ", agent.newsEvents())),
                Map.entry(
                        "CALL_SECONDS",
                        "" + HookAgent.HOOK_TIMEOUT.minus(MARGIN).toSeconds()),
                Map.entry("NEWS_SECONDS", "" + NEWS_TIMEOUT.minus(MARGIN).toSeconds()),
                Map.entry(
                        "INTERRUPTION_MARK",
                        ShellWords.quote(agent.interruptionMark().orElse(""))),
                Map.entry("PAYLOAD_READER", agent.payloadReader()),
                Map.entry("UNCHECKED", quote(Json.compact(agent.reply(Request.Stage.SCREEN, unchecked)))),
                Map.entry("WITHDRAWN", ShellWords.quote(Json.compact(agent.reply(Request.Stage.SCREEN, withdrawn)))));
        return BLANK.matcher(Templates.read("hook.sh"))
                .replaceAll(blank -> Matcher.quoteReplacement(requireNonNull(values.get(blank.group(1)))));
    }
}

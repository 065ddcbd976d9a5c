package countersign.cli.agents;

import countersign.agent.Problem;
import countersign.agent.health.Diagnosis;
import countersign.agent.health.Doctor;
import countersign.agent.known.Agents;
import countersign.call.Checkout;
import countersign.cli.Terminal;
import countersign.grant.StoreFailure;
import countersign.history.db.Database;
import countersign.project.Home;
import countersign.server.SocketClient;
import countersign.text.Words;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

@Command(
        name = "doctor",
        description = "Check that the agents' calls reach the console. The status is 1 if something is wrong.")
public final class DoctorCommand implements Callable<Integer> {
    private final Terminal terminal;
    private int problems;

    public DoctorCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        Home home = terminal.home();
        checkConsole(home);
        HomeChecks.ofConfig(home).forEach(this::report);
        List<Diagnosis> agents;
        try (Database history = Files.exists(home.database()) ? Database.existing(home.database()) : null) {
            agents = examine(new Doctor(home, history));
        } catch (StoreFailure e) {
            report(new Problem(
                    String.valueOf(e.getMessage()), "Start the console, which says what it can do about it."));
            agents = examine(new Doctor(home, null));
        }
        for (Diagnosis found : agents) {
            terminal.say("");
            terminal.say(found.agent().title() + ": " + found.summary().toLowerCase(Locale.ROOT));
            terminal.say("  " + found.whereabouts());
            if (found.state().hasHook() || found.lastHeard().isPresent()) {
                terminal.say("  " + found.heard(Instant.now()));
            }
            found.problems().forEach(this::report);
        }
        terminal.say("");
        if (agents.stream().noneMatch(agent -> agent.state().hasHook())) {
            report(new Problem(
                    "No agent is connected.",
                    "Run countersign connect with one of: " + String.join(", ", Agents.names()) + "."));
            terminal.say("");
        }
        terminal.say(problems == 0 ? "No problems found." : Words.count(problems, "problem") + " found.");
        return problems == 0 ? 0 : 1;
    }

    private static List<Diagnosis> examine(Doctor doctor) {
        Path here = Path.of("").toAbsolutePath();
        List<Path> folders = List.of(here, Checkout.around(here).top());
        return Agents.ALL.stream().map(agent -> doctor.examine(agent, folders)).toList();
    }

    private void checkConsole(Home home) {
        if (SocketClient.isListening(home.socket())) {
            terminal.say("Console: running at " + home.socket());
        } else {
            terminal.say("Console: not running");
            report(HomeChecks.ofSocketPath(home)
                    .orElseGet(() -> new Problem(
                            "Nothing listens at " + home.socket() + ", so calls go to the agents' own prompts.",
                            "Start it: countersign")));
        }
    }

    private void report(Problem problem) {
        problems++;
        problem.lines().forEach(terminal::say);
    }
}

package countersign.cli;

import countersign.agent.HookAgent;
import countersign.agent.health.Doctor;
import countersign.agent.health.Problem;
import countersign.agent.health.Profile;
import countersign.agent.install.ConnectPlan;
import countersign.agent.known.Agents;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "connect", description = "Install the hook that sends an agent's calls to the console.")
final class ConnectCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Parameters(paramLabel = "AGENT", description = "claude, codex or gemini.")
    private String name = "";

    ConnectCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        HookAgent agent = Agents.named(name);
        ConnectPlan plan = ConnectPlan.of(agent, terminal.home(), ConnectPlan.ownLauncher());
        plan.apply();
        Profile profile = Profile.of(agent);
        profile.report(plan).forEach(terminal::say);
        for (Problem problem :
                new Doctor(terminal.home(), null).examine(profile, List.of()).problems()) {
            problem.lines().forEach(terminal::say);
        }
        terminal.say("Open the console with `countersign`. If calls do not arrive, run `countersign doctor`.");
        return 0;
    }
}

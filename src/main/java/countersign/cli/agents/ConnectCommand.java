package countersign.cli.agents;

import countersign.agent.HookAgent;
import countersign.agent.Problem;
import countersign.agent.health.Doctor;
import countersign.agent.install.ConnectPlan;
import countersign.cli.Terminal;
import countersign.project.config.ConfigFile;
import countersign.project.config.Level;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "connect", description = "Install the hook that sends an agent's calls to the console.")
public final class ConnectCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Mixin
    private AgentParameter named = new AgentParameter();

    public ConnectCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        HookAgent agent = named.get();
        ConnectPlan plan = ConnectPlan.of(agent, terminal.home(), ConnectPlan.ownLauncher());
        plan.apply();
        plan.report().forEach(terminal::say);
        for (Problem problem :
                new Doctor(terminal.home(), null).examine(agent, List.of()).problems()) {
            problem.lines().forEach(terminal::say);
        }
        HomeChecks.ofSocketPath(terminal.home())
                .ifPresent(problem -> problem.lines().forEach(terminal::say));
        Level level =
                new ConfigFile(terminal.home(), terminal::say).get().hooks().level(agent.name());
        terminal.say("Its level is “" + level.title()
                + "”. To change that, open Agents in the console, or list it under hooks.reviewDangerous or hooks.reviewEverything in "
                + terminal.home().config() + ".");
        terminal.say("Open the console with `countersign`. If calls do not arrive, run `countersign doctor`.");
        return 0;
    }
}

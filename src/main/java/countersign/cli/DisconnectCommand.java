package countersign.cli;

import countersign.agent.HookAgent;
import countersign.agent.health.Profile;
import countersign.agent.install.ConnectPlan;
import countersign.agent.known.Agents;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "disconnect", description = "Remove an agent's hook, and leave its other settings as they are.")
final class DisconnectCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Parameters(paramLabel = "AGENT", description = "claude, codex or gemini.")
    private String name = "";

    DisconnectCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        HookAgent agent = Agents.named(name);
        ConnectPlan plan = ConnectPlan.removal(agent, terminal.home());
        plan.apply();
        Profile.of(agent).report(plan).forEach(terminal::say);
        return 0;
    }
}

package countersign.cli.agents;

import countersign.agent.HookAgent;
import countersign.agent.install.ConnectPlan;
import countersign.cli.Terminal;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "disconnect", description = "Remove an agent's hook, and leave its other settings as they are.")
public final class DisconnectCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Mixin
    private AgentParameter named = new AgentParameter();

    public DisconnectCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        HookAgent agent = named.get();
        ConnectPlan plan = ConnectPlan.removal(agent, terminal.home());
        plan.apply();
        plan.report().forEach(terminal::say);
        return 0;
    }
}

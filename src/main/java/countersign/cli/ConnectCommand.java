package countersign.cli;

import countersign.agent.HookAgent;
import countersign.agent.install.ConnectPlan;
import countersign.agent.known.Agents;
import countersign.call.ConversationId;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "connect", description = "Install the hook that sends an agent's calls to the console.")
final class ConnectCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Parameters(paramLabel = "AGENT", description = "The agent, such as claude.")
    private String name = "";

    ConnectCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        HookAgent agent = Agents.named(name);
        ConnectPlan plan = ConnectPlan.of(agent, terminal.home(), ConnectPlan.ownLauncher());
        plan.apply();
        PrintWriter out = terminal.out();
        String title = ConversationId.agentName(agent.name());
        if (plan.settings().isNeeded()) {
            out.println("Connected " + title + ": its hooks are in "
                    + plan.settings().file() + ".");
            plan.backup().ifPresent(backup -> out.println("The file as it was is kept as " + backup + "."));
            out.println("Restart " + title + " if it is running, and open the console with `countersign`.");
        } else {
            out.println(title + " is already connected: its hooks are in "
                    + plan.settings().file() + ".");
        }
        return 0;
    }
}

package countersign.cli.console;

import countersign.agent.install.ConnectPlan;
import countersign.agent.known.Agents;
import countersign.cli.Terminal;
import countersign.demo.DemoFolder;
import countersign.demo.SampleAgents;
import countersign.demo.SampleHistory;
import countersign.ui.Desktop;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

@Command(
        name = "demo",
        description = "Open the window on a throw-away home, with a sample history and agents asking. Nothing is run.")
public final class DemoCommand implements Callable<Integer> {
    private final Terminal terminal;

    public DemoCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        try (var running = new RunningConsole(terminal)) {
            var folder = new DemoFolder();
            running.own(folder);
            SampleHistory.write(folder);
            // Within the demo's own folder. With an agent connected, the window opens on the Queue.
            if (ConnectPlan.whyImpossible().isEmpty()) {
                ConnectPlan.of(Agents.named("claude"), folder.home(), ConnectPlan.ownLauncher())
                        .apply();
            }
            Desktop.Unshown window = running.open(folder.home());
            running.own(new SampleAgents(folder, this::say));
            say("The demo's socket is " + folder.home().socket() + ". All that it stores is removed at exit.");
            window.show();
        }
        return 0;
    }

    private void say(String line) {
        terminal.say(line);
        terminal.out().flush();
    }
}

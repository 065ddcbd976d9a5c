package countersign.ui.agents;

import countersign.agent.health.Diagnosis;
import countersign.agent.install.ConnectPlan;
import countersign.agent.install.ShellWords;
import countersign.call.ConversationId;
import countersign.project.Home;
import countersign.project.config.Level;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** An entry in the list: somewhere that calls can come from. */
sealed interface Source {
    String title();

    String summary();

    /**
     * An agent that is connected by a hook.
     *
     * @param heard when it was last heard from, in words
     * @param ownLevels the conversations that have a level of their own
     */
    record Agent(Diagnosis diagnosis, String heard, Level level, List<OwnLevel> ownLevels) implements Source {
        @Override
        public String title() {
            return diagnosis.agent().title();
        }

        @Override
        public String summary() {
            return diagnosis.summary();
        }
    }

    record OwnLevel(ConversationId conversation, String label, Level level) {}

    /** Programs that the person sets up with one line. */
    record Recipe(String title, String summary, String explanation, String line) implements Source {
        static List<Recipe> all(Home home) {
            // The program that starts a proxy has neither this PATH nor this environment.
            Path usual = Home.of(Map.of("HOME", home.user().toString())).folder();
            String command = (!home.folder().equals(usual)
                            ? "env " + ShellWords.quoteIfNeeded("COUNTERSIGN_HOME=" + home.folder()) + " "
                            : "")
                    + ShellWords.quoteIfNeeded(ConnectPlan.ownLauncher().getLast());
            return List.of(
                    new Recipe(
                            "MCP servers",
                            "For any MCP client",
                            "In your client's settings, put this in place of the command that starts a stdio server. SERVER is a name of your choice, and CMD is that command. Its tool calls then come here first, and are refused while the console is closed.",
                            command + " mcp --name SERVER -- CMD"),
                    new Recipe(
                            "ACP agents",
                            "In an editor",
                            "In your editor's settings, put this in place of CMD, the command that starts the agent. Its permission requests then come here, and go to the editor while the console is closed.",
                            command + " acp -- CMD"),
                    new Recipe(
                            "Namzu and others",
                            "Over the socket",
                            "The console serves HTTP on this Unix socket. A Namzu handler posts its batches to /v1/namzu, and any other program can ask about a call at /v1/calls.",
                            home.socket().toString()));
        }
    }
}

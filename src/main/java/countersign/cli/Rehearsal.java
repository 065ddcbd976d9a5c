package countersign.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import countersign.agent.install.ConnectPlan;
import countersign.call.ConversationId;
import countersign.demo.DemoFolder;
import countersign.gate.Console;
import countersign.project.Home;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;

/** Runs the commands in a throw-away home, so that packaging can cache the classes that they load. */
public final class Rehearsal {
    private static final String PAYLOAD = """
        {"hook_event_name": "PreToolUse", "session_id": "one", "cwd": "/", "permission_mode": "default",
         "tool_use_id": "a", "tool_name": "Bash", "tool_input": {"command": "make test && git push origin > log"}}""";
    private static final String CALL = """
        {"name": "Bash", "input": {"command": "git status"}}""";

    private static final String CONFIG = """
            {"approvals": {"deny": [{"type": "shell", "matcher": "prefix", "pattern": "git push"}]}}""";

    private Rehearsal() {}

    public static void main(String[] args) throws IOException {
        try (var folder = new DemoFolder()) {
            Home home = folder.home();
            storeRefusal(home);
            if (ConnectPlan.whyImpossible().isEmpty()) {
                run(home, "", "connect", "claude");
            }
            run(home, PAYLOAD, "hook", "claude");
            run(home, "{\"call\": " + CALL + "}", "check");
            run(home, CALL, "keys");
            run(home, "", "conversations");
            run(home, "", "grants", "list");
            run(home, "", "mcp", "--name", "echo", "--", "cat");
            run(home, "", "disconnect", "claude");
        }
    }

    /** Gives the commands something to match and to list. */
    private static void storeRefusal(Home home) throws IOException {
        home.create();
        Files.writeString(home.config(), CONFIG);
        try (var console = new Console(home)) {
            console.conversations().started(new ConversationId("claude", "one"), home.user());
        }
    }

    private static void run(Home home, String input, String... command) {
        var said = new StringWriter();
        var out = new PrintWriter(said);
        var terminal = new Terminal(home.environment(), new ByteArrayInputStream(input.getBytes(UTF_8)), out, out);
        if (Cli.run(terminal, command) != 0) {
            throw new IllegalStateException(String.join(" ", command) + " failed: " + said);
        }
    }
}

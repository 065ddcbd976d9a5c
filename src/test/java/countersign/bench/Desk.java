package countersign.bench;

import countersign.agent.claude.ClaudeCode;
import countersign.call.ConversationId;
import countersign.gate.Console;
import countersign.gate.Conversation;
import countersign.grant.Change;
import countersign.project.Home;
import countersign.rig.Programs;
import countersign.server.SocketClient;
import countersign.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import tools.jackson.databind.node.ObjectNode;

/** A throw-away user with Claude Code connected, and the project that they work in. */
record Desk(Home home, Path project) {
    static final ConversationId CONVERSATION = new ConversationId("claude", "long-running");

    /** Half of the grants are the project's and half {@link #CONVERSATION}'s. They cover {@code npm test}. */
    static Desk withGrants(int count) throws IOException {
        Path user = Files.createTempDirectory(Path.of(System.getProperty("user.home")), "user")
                .toRealPath();
        var desk = new Desk(
                Programs.homeIn(user),
                Files.createDirectories(user.resolve("shop/.git")).getParent());
        Programs.run(Programs.countersign(desk.home, "connect", "claude"));
        List<Change> grants = MixedGrants.of(count).stream()
                .<Change>map(rule -> new Change.Add(rule.side(), rule.grant()))
                .toList();
        try (var console = new Console(desk.home)) {
            Conversation conversation = console.conversations().get(CONVERSATION, desk.project);
            conversation.project().apply(grants.subList(0, count / 2));
            conversation.grants().apply(grants.subList(count / 2, count));
        }
        return desk;
    }

    /** A body for {@code /v1/calls}. */
    String call(String conversation, String command) {
        ObjectNode body = Json.object()
                .put("agent", CONVERSATION.agent())
                .put("conversation", conversation)
                .put("cwd", project.toString());
        body.putObject("call").put("name", "Bash").putObject("input").put("command", command);
        return Json.compact(body);
    }

    String hookPayload(String event, String command) {
        ObjectNode payload = Json.object()
                .put("session_id", CONVERSATION.session())
                .put("cwd", project.toString())
                .put("hook_event_name", event)
                .put("tool_name", "Bash");
        payload.putObject("tool_input").put("command", command);
        return Json.compact(payload);
    }

    /** The command line in the agent's settings. */
    String installedHook(String event) throws IOException {
        return Json.parse(Files.readString(home.folderOf(ClaudeCode.SETTINGS).resolve("settings.json")))
                .at("/hooks/" + event + "/0/hooks/0/command")
                .asString();
    }

    SocketClient connect() throws IOException {
        return new SocketClient(home.socket());
    }

    static boolean allows(SocketClient.Response reply) {
        return reply.body().startsWith("{\"decision\":\"allow\"");
    }
}

package countersign.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import countersign.fuzz.Promises;
import countersign.fuzz.Scratch;
import countersign.gate.Console;
import countersign.project.Home;
import countersign.server.routes.Reply;
import countersign.server.routes.Route;
import countersign.server.routes.Routes;
import countersign.text.BadInput;
import countersign.text.Json;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import tools.jackson.databind.JsonNode;

/** The input is a route under /v1, a space and a body, put to a console that has refusals and no grant. */
public final class RequestFuzzer {
    private static final String CONFIG = """
            {"history": {"enabled": false}, "approvals": {
              "deny": [{"type": "shell", "matcher": "prefix", "pattern": "git push"}],
              "escalate": [{"type": "mcpTool", "server": "*", "matcher": "glob", "pattern": "*"}]}}""";
    private static final List<String> ROUTES =
            List.of("calls", "events", "namzu", "hooks/claude", "hooks/codex", "hooks/gemini");
    private static final Console CONSOLE = open();

    private RequestFuzzer() {}

    public static void fuzzerTearDown() {
        CONSOLE.close();
    }

    public static void fuzzerTestOneInput(byte[] data) {
        String path = new String(data, UTF_8).split(" ", 2)[0];
        if (!ROUTES.contains(path) || data.length == path.length()) {
            return;
        }
        ByteBuffer body = ByteBuffer.wrap(data).position(path.length() + 1).slice();
        Route route = new Routes(CONSOLE.gate(), CONSOLE.conversations(), CONSOLE.config(), CONSOLE::raise)
                .find("POST", "/v1/" + path);
        CompletableFuture<Reply> reply;
        try {
            if (namesRealFolder(body.duplicate())) {
                return;
            }
            reply = route.answer(body.duplicate());
        } catch (BadInput bad) {
            assertThat(bad.getMessage()).isNotBlank();
            reply = CompletableFuture.completedFuture(route.refuser(body).refuse(400, bad.getMessage()));
        }
        CONSOLE.waiting().list().forEach(pending -> Promises.ofCall(pending.subject()));
        if (!reply.cancel(false)) {
            JsonNode json = Json.parseUtf8(ByteBuffer.wrap(reply.join().body()));
            for (String field : List.of("decision", "behavior", "permissionDecision", "action")) {
                assertThat(json.findValues(field))
                        .noneMatch(value -> value.stringValue("").matches("allow|approve.*"));
            }
        }
        await().pollInSameThread()
                .pollDelay(Duration.ZERO)
                .until(() -> CONSOLE.waiting().list().isEmpty());
    }

    /** The console reads the lists of the project that a call names, and must be shown none of this machine's. */
    private static boolean namesRealFolder(ByteBuffer body) {
        String cwd = Json.parseUtf8(body).path("cwd").stringValue("");
        return cwd.startsWith("/") && (!cwd.startsWith(Promises.PROJECT.toString()) || cwd.contains(".."));
    }

    private static Console open() {
        Path folder = Scratch.folder();
        Scratch.write(folder.resolve("config.json"), CONFIG.getBytes(UTF_8));
        return new Console(Home.of(Map.of("HOME", folder.toString(), "COUNTERSIGN_HOME", folder.toString())));
    }
}

package countersign.agent;

import static org.assertj.core.api.Assertions.assertThat;

import countersign.gate.Answer;
import countersign.gate.Choice;
import countersign.gate.Pending;
import countersign.gate.Request;
import countersign.project.Home;
import countersign.rig.Programs;
import countersign.rig.ServedConsole;
import countersign.server.SocketClient;
import countersign.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Sends payloads that were captured from an agent to a console's socket. */
@Timeout(60)
public abstract class CapturedPayloads {
    protected final String route;
    private final Path payloads;
    protected ServedConsole served;
    protected SocketClient client;

    protected CapturedPayloads(String agent) {
        route = "/v1/hooks/" + agent;
        payloads = Path.of("src/test/resources/payloads", agent);
    }

    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        Home home = Programs.homeIn(folder);
        home.create();
        Files.writeString(home.config(), """
                {"approvals":{"deny":[{"type":"shell","matcher":"exact","pattern":"touch refused"}],
                              "escalate":[{"type":"shell","matcher":"exact","pattern":"touch held"}]}}""");
        served = ServedConsole.on(home);
        client = served.connect();
    }

    @AfterEach
    void stop() throws IOException {
        client.close();
        served.close();
    }

    @Test
    void onlyAPermissionRequestWaitsAndAllElseGetsNoOpinion() throws IOException {
        Files.delete(served.console().home().config());
        List<Path> files;
        try (Stream<Path> all = Files.list(payloads)) {
            files = all.sorted().toList();
        }
        assertThat(files).hasSizeGreaterThan(15);
        for (Path file : files) {
            client.send("POST", route, Files.readString(file));
            if (file.toString().endsWith("PermissionRequest.json")) {
                served.answer(Answer.of(Choice.ONCE));
                assertThat(client.receive().json()).as("%s", file).isEqualTo(Json.parse("""
                        {"hookSpecificOutput":{"hookEventName":"PermissionRequest","decision":{"behavior":"allow"}}}"""));
            } else {
                assertThat(client.receive().json()).as("%s", file).isEqualTo(Json.object());
            }
        }
    }

    protected JsonNode post(JsonNode payload) throws IOException {
        return client.post(route, payload.toString()).json();
    }

    /** Sends a call that must wait. Its reply is then to be had from {@link #client}. */
    protected Pending held(JsonNode payload) throws IOException {
        client.send("POST", route, payload.toString());
        return served.awaitWaiting(1).getFirst();
    }

    protected JsonNode answered(JsonNode payload, Answer answer) throws IOException {
        served.console().gate().answer(held(payload), answer);
        return client.receive().json();
    }

    /** The reply to a waiting call once the agent has sent this news of its conversation. */
    protected JsonNode overtaken(JsonNode call, ObjectNode news) throws IOException {
        held(call);
        try (SocketClient other = served.connect()) {
            other.post(route, news.set("session_id", call.get("session_id")).toString());
        }
        assertThat(served.console().waiting().list()).isEmpty();
        return client.receive().json();
    }

    protected ObjectNode shell(String event, String command) throws IOException {
        return payload("shell." + event).set("tool_input", Json.object().put("command", command));
    }

    protected ObjectNode payload(String name) throws IOException {
        return Json.parse(Files.readString(payloads.resolve(name + ".json"))).asObject();
    }

    protected static Request request(HookAgent agent, JsonNode payload) {
        return ((HookEvent.Call) agent.read(payload)).request();
    }
}

package countersign.agent.claude;

import static org.assertj.core.api.Assertions.assertThat;

import countersign.gate.Answer;
import countersign.gate.Choice;
import countersign.gate.Conversation;
import countersign.gate.ToolGrantSet;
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

/** Payloads captured from Claude Code, sent through the socket. */
@Timeout(120)
class ClaudeCodeTest {
    private static final Path PAYLOADS = Path.of("src/test/resources/payloads/claude");
    private static final String ROUTE = "/v1/hooks/claude";

    private ServedConsole served;
    private SocketClient client;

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
        List<Path> files;
        try (Stream<Path> all = Files.list(PAYLOADS)) {
            files = all.sorted().toList();
        }
        assertThat(files).hasSizeGreaterThan(30);
        for (Path file : files) {
            client.send("POST", ROUTE, Files.readString(file));
            if (file.toString().endsWith("PermissionRequest.json")) {
                served.answer(Answer.of(Choice.ONCE));
                assertThat(client.receive().json()).as("%s", file).isEqualTo(Json.parse("""
                        {"hookSpecificOutput":{"hookEventName":"PermissionRequest","decision":{"behavior":"allow"}}}"""));
            } else {
                assertThat(client.receive().json()).as("%s", file).isEqualTo(Json.object());
            }
        }
    }

    @Test
    void screeningEnforcesRefusalsAndHoldsEscalatedCalls() throws IOException {
        assertThat(post(shell("PreToolUse", "touch refused"))
                        .at("/hookSpecificOutput/permissionDecision")
                        .asString())
                .isEqualTo("deny");
        assertThat(answered(shell("PreToolUse", "touch held"), Answer.of(Choice.HAND_BACK))
                        .path("permissionDecision")
                        .asString())
                .isEqualTo("ask");
    }

    @Test
    void anEditAReasonAndAHandBackReachTheAgent() throws IOException {
        JsonNode edited = Json.object().put("command", "ls");
        var edit = new Answer(Choice.ONCE, List.of(), "", edited);
        ObjectNode asking = payload("shell.PermissionRequest");

        assertThat(answered(shell("PreToolUse", "touch held"), edit).path("updatedInput"))
                .isEqualTo(edited);
        assertThat(answered(asking, edit).at("/decision/updatedInput")).isEqualTo(edited);
        assertThat(answered(asking, new Answer(Choice.DENY, List.of(), "not now", null))
                        .path("decision")
                        .toString())
                .contains("\"behavior\":\"deny\"", "not now");
        assertThat(answered(asking, Answer.of(Choice.HAND_BACK)).isMissingNode())
                .isTrue();
    }

    @Test
    void aTurnSurvivesCompactionAndALateSubagentButNotTheNextPrompt() throws IOException {
        post(payload("UserPromptSubmit.task-notification"));
        ObjectNode asking = payload("shell.PermissionRequest");
        post(payload("UserPromptSubmit"));
        client.send("POST", ROUTE, asking.toString());
        Conversation conversation = served.answer(Answer.of(Choice.DENY)).conversation();
        client.receive();
        ToolGrantSet turn = conversation.turn();

        post(payload("SessionStart.compact").put("session_id", conversation.id().session()));
        post(payload("subagent-shell.PreToolUse").put("prompt_id", "an earlier turn"));
        assertThat(conversation.turn()).isSameAs(turn);
        assertThat(conversation.title()).isEqualTo("RUN:main");

        post(payload("UserPromptSubmit").put("prompt_id", "next"));
        assertThat(conversation.turn()).isNotSameAs(turn);
    }

    @Test
    void aCallAnsweredInTheAgentsOwnPromptLeavesTheQueue() throws IOException {
        try (SocketClient hook = served.connect()) {
            hook.send("POST", ROUTE, payload("shell.PermissionRequest").toString());
            served.awaitWaiting(1);

            post(payload("shell.PostToolUse"));

            assertThat(hook.receive().json()).isEmpty();
        }
    }

    @Test
    void aQuestionIsLeftToItsOwnDialog() throws IOException {
        assertThat(post(payload("question.PreToolUse").put("hook_event_name", "PermissionRequest")))
                .isEmpty();
    }

    @Test
    void anUnreadablePayloadIsRefusedInItsEventsShapeAndBlocksNoPrompt() throws IOException {
        assertThat(client.post(ROUTE, "{").body()).contains("\"permissionDecision\":\"deny\"", "invalid JSON");
        assertThat(client.post(ROUTE + "?event=PermissionRequest", "{").body()).contains("\"behavior\":\"deny\"");
        assertThat(client.post(ROUTE, "{\"hook_event_name\":\"PermissionRequest\",\"a\":1,\"a\":1}")
                        .body())
                .contains("\"behavior\":\"deny\"", "Duplicate");
        assertThat(client.post(ROUTE + "?event=UserPromptSubmit", "{").json()).isEmpty();
        assertThat(post(payload("UserPromptSubmit").without("cwd"))).isEmpty();
    }

    private JsonNode post(JsonNode payload) throws IOException {
        return client.post(ROUTE, payload.toString()).json();
    }

    private JsonNode answered(JsonNode payload, Answer answer) throws IOException {
        client.send("POST", ROUTE, payload.toString());
        served.answer(answer);
        return client.receive().json().path("hookSpecificOutput");
    }

    private static ObjectNode shell(String event, String command) throws IOException {
        return payload("shell." + event).set("tool_input", Json.object().put("command", command));
    }

    private static ObjectNode payload(String name) throws IOException {
        return Json.parse(Files.readString(PAYLOADS.resolve(name + ".json"))).asObject();
    }
}

package countersign.agent.claude;

import static org.assertj.core.api.Assertions.assertThat;

import countersign.agent.CapturedPayloads;
import countersign.gate.Answer;
import countersign.gate.Choice;
import countersign.gate.Conversation;
import countersign.gate.Request;
import countersign.gate.ToolGrantSet;
import countersign.server.SocketClient;
import countersign.text.Json;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class ClaudeCodeTest extends CapturedPayloads {
    ClaudeCodeTest() {
        super("claude");
    }

    @Test
    void screeningEnforcesRefusalsAndHoldsEscalatedCalls() throws IOException {
        assertThat(post(shell("PreToolUse", "touch refused"))
                        .at("/hookSpecificOutput/permissionDecision")
                        .asString())
                .isEqualTo("deny");
        assertThat(answered(shell("PreToolUse", "touch held"), Answer.of(Choice.HAND_BACK))
                        .at("/hookSpecificOutput/permissionDecision")
                        .asString())
                .isEqualTo("ask");
    }

    @Test
    void anEditAReasonAndAHandBackReachTheAgent() throws IOException {
        JsonNode edited = Json.object().put("command", "ls");
        var edit = new Answer(Choice.ONCE, List.of(), "", edited);
        ObjectNode asking = payload("shell.PermissionRequest");

        assertThat(answered(shell("PreToolUse", "touch held"), edit).at("/hookSpecificOutput/updatedInput"))
                .isEqualTo(edited);
        assertThat(answered(asking, edit).at("/hookSpecificOutput/decision/updatedInput"))
                .isEqualTo(edited);
        assertThat(answered(asking, new Answer(Choice.DENY, List.of(), "not now", null))
                        .at("/hookSpecificOutput/decision")
                        .toString())
                .contains("\"behavior\":\"deny\"", "not now");
        assertThat(answered(asking, Answer.of(Choice.HAND_BACK))).isEmpty();
    }

    @Test
    void aTurnSurvivesCompactionAndALateSubagentButNotTheNextPrompt() throws IOException {
        post(payload("UserPromptSubmit.task-notification"));
        ObjectNode asking = payload("shell.PermissionRequest");
        post(payload("UserPromptSubmit"));
        client.send("POST", route, asking.toString());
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
            hook.send("POST", route, payload("shell.PermissionRequest").toString());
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
        assertThat(client.post(route, "{").body()).contains("\"permissionDecision\":\"deny\"", "invalid JSON");
        assertThat(client.post(route + "?event=PermissionRequest", "{").body()).contains("\"behavior\":\"deny\"");
        assertThat(client.post(route, "{\"hook_event_name\":\"PermissionRequest\",\"a\":1,\"a\":1}")
                        .body())
                .contains("\"behavior\":\"deny\"", "Duplicate");
        assertThat(client.post(route + "?event=UserPromptSubmit", "{").json()).isEmpty();
        assertThat(post(payload("UserPromptSubmit").without("cwd"))).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "shell.PreToolUse, default, true, false",
        "shell.PreToolUse, auto, true, true",
        "shell.PreToolUse, bypassPermissions, true, true",
        "shell.PreToolUse, acceptEdits, true, false",
        "write.PreToolUse, acceptEdits, true, true",
        "read.PreToolUse, auto, false, false",
        "shell.PermissionRequest, auto, false, false"
    })
    void saysWhatCanBeReviewedAndWhatWouldRunUnasked(String name, String mode, boolean reviewable, boolean unattended)
            throws IOException {
        Request request = request(new ClaudeCode(), payload(name).put("permission_mode", mode));

        assertThat(request.has(Request.Trait.REVIEWABLE)).isEqualTo(reviewable);
        assertThat(request.has(Request.Trait.UNATTENDED)).isEqualTo(unattended);
    }
}

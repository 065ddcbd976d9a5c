package countersign.agent.claude;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import countersign.agent.CapturedPayloads;
import countersign.gate.Answer;
import countersign.gate.Choice;
import countersign.gate.Conversation;
import countersign.gate.Pending;
import countersign.gate.Request;
import countersign.gate.ToolGrantSet;
import countersign.rig.ClaudeLines;
import countersign.rig.Programs;
import countersign.server.SocketClient;
import countersign.text.BadInput;
import countersign.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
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
    void aCallThatRanAlthoughItWasRefusedIsRecordedAsSuch() throws IOException {
        post(payload("shell.PreToolUse"));
        answered(payload("shell.PermissionRequest"), Answer.of(Choice.DENY));
        assertThat(served.record()).containsExactly("deny human false");

        post(payload("shell.PostToolUse"));

        assertThat(served.record()).containsExactly("deny human true");
        assertThat(served.console().notices().list()).singleElement().asString().contains("approved in its own prompt");
    }

    @Test
    void itsOwnRulesAndItsOwnPromptAreToldApart() throws IOException {
        post(payload("read.PreToolUse"));
        post(payload("web-fetch.PreToolUse"));
        post(payload("web-fetch.PostToolUseFailure"));
        post(payload("shell.PreToolUse"));
        overtaken(payload("shell.PermissionRequest"), payload("shell.PostToolUse"));

        assertThat(served.record()).containsExactly("pass agent null", "pass agent true", "pass terminal true");
    }

    @Test
    void aCardLeavesOnceTheTranscriptShowsThatItsCallHasStarted() throws IOException {
        askedWithTranscript();
        note("toolu_other");
        assertThat(served.awaitWaiting(1).getFirst().hasStarted()).isFalse();

        note("toolu_shell");

        assertThat(client.receive().json()).isEmpty();
        await().atMost(Programs.PATIENCE).until(served::record, List.of("pass terminal true")::equals);
    }

    @Test
    void anAnswerToACallThatHasStartedIsNotTaken() throws IOException {
        Pending pending = askedWithTranscript();
        note("toolu_shell");

        try {
            assertThat(served.console().gate().answer(pending, Answer.of(Choice.DENY)))
                    .isFalse();
        } catch (BadInput unlessTheCardHadLeft) {
            assertThat(unlessTheCardHadLeft).hasMessageContaining("own prompt");
        }

        await().atMost(Programs.PATIENCE).until(served::record, List.of("pass terminal true")::equals);
    }

    @Test
    void aCallThatIsApprovedAndInterruptedAtOnceStillRan() throws IOException {
        askedWithTranscript();
        client.close();
        served.awaitWaiting(0);
        note("toolu_shell");

        await().atMost(Programs.PATIENCE).until(served::record, List.of("pass terminal true")::equals);
    }

    @Test
    void noNewsReleasesACallThatOnlyTheConsoleCanAllow() throws IOException {
        held(shell("PreToolUse", "touch held"));

        try (SocketClient other = served.connect()) {
            other.post(route, shell("PostToolUse", "touch held").toString());
        }

        assertThat(served.console().waiting().count()).isOne();
    }

    private Pending askedWithTranscript() throws IOException {
        Files.writeString(transcript(), "{\"type\":\"mode\"}\n");
        post(payload("shell.PreToolUse"));
        return held(payload("shell.PermissionRequest")
                .put("transcript_path", transcript().toString()));
    }

    private void note(String startedCall) throws IOException {
        Files.writeString(transcript(), """
                {"type":"call-started","sessionId":"s","timestamp":"2027-01-04T14:03:23.965Z","toolUseId":"%s","name":"Bash","input":{}}
                """.formatted(startedCall), StandardOpenOption.APPEND);
    }

    private Path transcript() {
        return served.console().home().user().resolve("transcript.jsonl");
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
        "read.PreToolUse, auto, true, false",
        "shell.PermissionRequest, auto, false, false"
    })
    void saysWhatCanBeReviewedAndWhatWouldRunUnasked(String name, String mode, boolean reviewable, boolean unattended)
            throws IOException {
        Request request = request(new ClaudeCode(), payload(name).put("permission_mode", mode));

        assertThat(request.has(Request.Trait.REVIEWABLE)).isEqualTo(reviewable);
        assertThat(request.has(Request.Trait.UNATTENDED)).isEqualTo(unattended);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aNoInItsOwnPromptIsRecordedAsThePersonsRefusal(boolean handedBack) throws IOException {
        askedWithTranscript();
        if (handedBack) {
            served.answer(Answer.of(Choice.HAND_BACK));
        } else {
            client.close();
        }
        served.awaitWaiting(0);
        Files.writeString(
                transcript(),
                new ClaudeLines("any", transcript().getParent(), Instant.now())
                        .result("toolu_shell", "No", true, Json.object().put("toolDenialKind", "user-rejected")),
                StandardOpenOption.APPEND);

        await().atMost(Programs.PATIENCE).until(served::record, List.of("deny terminal false")::equals);
    }
}

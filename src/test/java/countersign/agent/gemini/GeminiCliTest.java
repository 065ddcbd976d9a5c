package countersign.agent.gemini;

import static org.assertj.core.api.Assertions.assertThat;

import countersign.advice.Proposals;
import countersign.agent.CapturedPayloads;
import countersign.agent.claude.ClaudeCode;
import countersign.call.Subject;
import countersign.gate.Answer;
import countersign.gate.Choice;
import countersign.gate.Conversation;
import countersign.gate.Pending;
import countersign.gate.Request;
import countersign.gate.ToolGrantSet;
import countersign.server.SocketClient;
import countersign.text.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.node.ObjectNode;

class GeminiCliTest extends CapturedPayloads {
    GeminiCliTest() {
        super("gemini");
    }

    @Test
    void repliesAreInGeminisOwnShape() throws IOException {
        ObjectNode held = shell("BeforeTool", "touch held");
        assertThat(answered(held, Answer.of(Choice.DENY))).isEqualTo(Json.parse("""
                {"decision":"deny","reason":"The user refused this call."}"""));
        assertThat(answered(held, Answer.of(Choice.ONCE))).isEmpty();
        assertThat(answered(
                        held,
                        new Answer(Choice.ONCE, List.of(), "", Json.object().put("command", "ls"))))
                .isEqualTo(Json.parse("""
                {"hookSpecificOutput":{"hookEventName":"BeforeTool","tool_input":{"command":"ls"}}}"""));
    }

    @ParameterizedTest
    @ValueSource(strings = {"BeforeAgent", "SessionEnd.exit", "SessionEnd.clear"})
    void aCardLeavesWith(String news) throws IOException {
        assertThat(overtaken(shell("BeforeTool", "touch held"), payload(news))
                        .path("decision")
                        .asString())
                .isEqualTo("deny");
    }

    @Test
    void aCallThatRanDoesNotReleaseItsWaitingTwin() throws IOException {
        Pending twin = held(shell("BeforeTool", "touch held"));
        try (SocketClient other = served.connect()) {
            other.post(route, shell("AfterTool", "touch held").toString());
        }

        assertThat(served.console().waiting().list()).containsExactly(twin);
    }

    @Test
    void eachPromptStartsATurnAndTheFirstIsTheTitle() throws IOException {
        post(payload("BeforeAgent"));
        Conversation conversation = served.console()
                .conversations()
                .find(request(new GeminiCli(), payload("shell.BeforeTool")).conversation())
                .orElseThrow();
        ToolGrantSet turn = conversation.turn();

        post(payload("PreCompress.auto"));
        post(payload("subagent-shell.BeforeTool"));
        assertThat(turn.isOver()).isFalse();

        post(payload("BeforeAgent").put("prompt", "next"));
        assertThat(turn.isOver()).isTrue();
        assertThat(conversation.title()).isEqualTo("RUN:main");
    }

    @Test
    void allButItsOwnNotesIsReviewable() throws IOException {
        assertThat(request(new GeminiCli(), payload("read.BeforeTool").put("tool_name", "write_todos"))
                        .traits())
                .containsExactly(Request.Trait.EDITABLE);
        for (String tool : List.of("read", "shell", "write", "edit", "mcp", "web-fetch", "subagent-spawn")) {
            assertThat(request(new GeminiCli(), payload(tool + ".BeforeTool")).traits())
                    .containsExactlyInAnyOrder(Request.Trait.EDITABLE, Request.Trait.REVIEWABLE);
        }
    }

    @ParameterizedTest
    @CsvSource({"true,true", "true,false", "false,true", "false,false"})
    void aRefusalOfAnMcpToolBindsUnderEitherName(boolean madeForGemini, boolean exact, @TempDir Path project)
            throws IOException {
        ObjectNode gemini = payload("mcp.BeforeTool").put("cwd", project.toString());
        ObjectNode claude = gemini.deepCopy()
                .put("hook_event_name", "PreToolUse")
                .put("tool_name", "mcp__notes__save_note")
                .without("mcp_context");
        Request first = madeForGemini ? request(new GeminiCli(), gemini) : request(new ClaudeCode(), claude);
        var _ = served.console()
                .gate()
                .submit(Request.of(first.conversation(), first.turn(), project, first.call(), first.timeout()));
        Subject subject = served.awaitWaiting(1).getFirst().subject();
        served.answer(Answer.of(Choice.DENY_ALWAYS, exact ? Proposals.exact(subject) : Proposals.wholeTool(subject)));

        assertThat(post(gemini).toString()).contains("\"deny\"");
        assertThat(client.post("/v1/hooks/claude", claude.toString()).body()).contains("\"deny\"");
    }

    @Test
    void newsOfACallIsTiedToItsRecordWithoutAnId() throws IOException {
        post(shell("BeforeTool", "touch refused"));
        post(shell("BeforeTool", "touch ask.txt"));
        post(shell("BeforeTool", "ls"));
        answered(
                shell("BeforeTool", "touch held"),
                new Answer(Choice.ONCE, List.of(), "", Json.object().put("command", "pwd")));

        post(payload("Notification")
                .set("session_id", payload("shell.BeforeTool").get("session_id")));
        for (String ran : List.of("touch ask.txt", "ls", "pwd")) {
            post(shell("AfterTool", ran));
        }

        assertThat(served.record())
                .containsExactly("deny config false", "pass terminal true", "pass agent true", "allow human true");
    }
}

package countersign.agent.codex;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import countersign.advice.Proposals;
import countersign.agent.CapturedPayloads;
import countersign.gate.Answer;
import countersign.gate.Choice;
import countersign.gate.Gate;
import countersign.gate.Pending;
import countersign.gate.Request;
import countersign.text.BadInput;
import countersign.text.Json;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class CodexTest extends CapturedPayloads {
    CodexTest() {
        super("codex");
    }

    @Test
    void repliesHoldNothingThatCodexWouldTakeForAFailure() throws IOException {
        assertThat(answered(shell("PreToolUse", "touch held"), Answer.of(Choice.DENY)))
                .isEqualTo(Json.parse("""
                {"hookSpecificOutput":{"hookEventName":"PreToolUse","permissionDecision":"deny",
                                       "permissionDecisionReason":"The user refused this call."}}"""));
        assertThat(answered(payload("shell.PermissionRequest"), Answer.of(Choice.DENY)))
                .isEqualTo(Json.parse("""
                {"hookSpecificOutput":{"hookEventName":"PermissionRequest",
                                       "decision":{"behavior":"deny","message":"The user refused this call."}}}"""));
        assertThat(answered(payload("shell.PermissionRequest"), Answer.of(Choice.HAND_BACK)))
                .isEmpty();
    }

    @Test
    void aYesAtScreeningIsNotKeptAndDoesNotAnswerTheRequestThatFollows() throws IOException {
        Pending screened = held(shell("PreToolUse", "touch held"));
        Gate gate = served.console().gate();
        assertThatThrownBy(() -> gate.answer(screened, Answer.of(Choice.SESSION, Proposals.exact(screened.subject()))))
                .hasMessageContaining("only be allowed once");
        assertThatThrownBy(() -> gate.answer(screened, Answer.of(Choice.HAND_BACK)))
                .isInstanceOf(BadInput.class);
        gate.answer(screened, Answer.of(Choice.ONCE));
        assertThat(client.receive().json()).isEmpty();

        assertThat(held(shell("PermissionRequest", "touch held")).request().traits())
                .containsExactly(Request.Trait.HAND_BACK);
    }

    @ParameterizedTest
    @ValueSource(strings = {"Interrupt", "SessionEnd.other"})
    void aCardLeavesWith(String news) throws IOException {
        assertThat(overtaken(payload("shell.PermissionRequest"), payload(news)).toString())
                .contains("\"deny\"");
    }

    @Test
    void aSubagentSharesTheTurnOfItsParentAndAForkSharesNothing() throws IOException {
        post(payload("UserPromptSubmit"));
        ObjectNode asking = shell("PermissionRequest", "make");
        Pending first = held(asking);
        served.answer(Answer.of(Choice.TURN, Proposals.exact(first.subject())));
        client.receive();
        assertThat(first.conversation().title()).isEqualTo("RUN:main");

        post(payload("SessionStart.compact").set("session_id", asking.get("session_id")));
        post(payload("UserPromptSubmit").put("agent_id", "helper").put("turn_id", "its own"));
        JsonNode input = asking.get("tool_input");
        assertThat(post(payload("subagent-shell.PermissionRequest").set("tool_input", input))
                        .toString())
                .contains("\"allow\"");

        for (String later : List.of("shell-after-fork", "shell-after-resume")) {
            assertThat(answered(payload(later + ".PermissionRequest").set("tool_input", input), Answer.of(Choice.DENY))
                            .toString())
                    .contains("\"deny\"");
        }
    }

    @Test
    void aCallThatWasAskedAboutTwiceRanInBothRecords() throws IOException {
        answered(shell("PreToolUse", "touch held"), Answer.of(Choice.ONCE));
        answered(shell("PermissionRequest", "touch held"), Answer.of(Choice.ONCE));
        assertThat(served.record()).containsExactly("allow human null", "allow human null");

        post(shell("PostToolUse", "touch held"));

        assertThat(served.record()).containsExactly("allow human true", "allow human true");
    }
}

package countersign.gate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import countersign.call.ConversationId;
import countersign.call.Hints;
import countersign.call.McpTool;
import countersign.call.ToolCall;
import countersign.grant.Grant;
import countersign.text.BadInput;
import countersign.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class LifetimeTest extends ConsoleFixture {
    @ParameterizedTest
    @CsvSource({
        "ONCE,        allow human, asked,              asked,              asked,              asked",
        "TURN,        allow human, allow turn,         asked,              asked,              asked",
        "SESSION,     allow human, allow conversation, allow conversation, allow conversation, asked",
        "ALWAYS,      allow human, allow project,      allow project,      allow project,      allow project",
        "DENY,        deny human,  asked,              asked,              asked,              asked",
        "DENY_ALWAYS, deny human,  deny project,       deny project,       deny project,       deny project"
    })
    void eachAnswerLastsAsLongAsItSays(
            Choice choice, String reply, String again, String nextTurn, String restarted, String otherConversation)
            throws IOException {
        Path elsewhere = Files.createDirectories(root.resolve("other/.git")).getParent();

        assertThat(told(answer(BUILD, choice))).isEqualTo(reply);

        assertThat(fate(BUILD)).isEqualTo(again);
        assertThat(fate(DEPLOY)).isEqualTo("asked");
        assertThat(fate(request(SECOND, "1", project, BUILD))).isEqualTo(otherConversation);
        assertThat(fate(request(new ConversationId("other", "first"), "1", elsewhere, BUILD)))
                .isEqualTo("asked");
        assertThat(fate(request(FIRST, "2", project, BUILD))).isEqualTo(nextTurn);
        assertThat(documents()).hasSize(choice == Choice.SESSION ? 1 : 0);
        restart();
        assertThat(fate(BUILD)).isEqualTo(restarted);
    }

    @ParameterizedTest
    @ValueSource(strings = {"prompt", "end", "resume", "restart", "other turn"})
    void aTurnsGrantEndsAtEveryBoundary(String boundary) {
        answer(BUILD, Choice.TURN);
        switch (boundary) {
            case "prompt" -> console.conversations().turnStarted(FIRST, project, "1", "Go on");
            case "end" -> console.conversations().ended(FIRST);
            case "resume" -> console.conversations().started(FIRST, project);
            case "restart" -> restart();
            default -> fate(request(FIRST, "2", project, DEPLOY));
        }
        assertThat(fate(BUILD)).isEqualTo("asked");
    }

    @Test
    void aTurnThatIsOverTakesNoGrant() {
        Pending pending = waiting(request(BUILD));
        console.conversations().turnStarted(FIRST, project, "2", null);

        assertThatThrownBy(() -> press(pending, Choice.TURN)).hasMessageContaining("turn is over");
        assertThat(press(pending, Choice.ONCE)).isTrue();
    }

    @Test
    void aResumeAnnouncesWhatCameBack() {
        answer(BUILD, Choice.SESSION);
        restart();
        console.conversations().started(FIRST, project);

        assertThat(console.notices().list())
                .singleElement()
                .isInstanceOfSatisfying(
                        Notice.Restored.class,
                        restored -> assertThat(restored.allow())
                                .extracting(Grant::entry)
                                .containsExactly(exactly(BUILD)));
    }

    @Test
    void aDenialCarriesItsReason() {
        Pending pending = waiting(request(BUILD));
        console.gate().answer(pending, new Answer(Choice.DENY, List.of(), "Not on a Friday", null));

        assertThat(pending.reply().join().reason()).contains("Not on a Friday");
    }

    @Test
    void anEntryThatMissesTheCallIsNotStored() {
        Pending pending = waiting(request(BUILD));

        assertThatThrownBy(() -> console.gate().answer(pending, Answer.of(Choice.SESSION, exactly(DEPLOY))))
                .isInstanceOf(BadInput.class);
        assertThat(pending.reply()).isNotDone();
        assertThat(documents()).isEmpty();
    }

    @ParameterizedTest
    @EnumSource(names = {"TURN", "SESSION", "ALWAYS"})
    void weakerAnnotationsWithdrawAGrantForGood(Choice choice) {
        ToolCall readOnly = lookup(new Hints(true, false, true, false));
        answer(readOnly, choice);
        assertThat(fate(readOnly)).startsWith("allow");

        assertThat(fate(lookup(Hints.CAUTIOUS))).isEqualTo("asked");
        assertThat(problems()).contains("withdrawn");
        assertThat(fate(readOnly)).isEqualTo("asked");
    }

    private static ToolCall lookup(Hints hints) {
        return new ToolCall("mcp__crm__lookup", Json.object(), new McpTool("crm", "lookup"), hints);
    }
}

package countersign.advice;

import static org.assertj.core.api.Assertions.assertThat;

import countersign.call.ToolCall;
import countersign.gate.Choice;
import countersign.gate.ConsoleFixture;
import countersign.gate.Request;
import countersign.gate.Turn;
import countersign.grant.Grant;
import countersign.grant.Scope;
import countersign.grant.Side;
import countersign.history.calls.GrantRecords;
import countersign.policy.Origin;
import countersign.policy.Rule;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The preview of an edit, for an agent that runs {@code ls} by its own rules and asks about {@code make}. */
class ReplayTest extends ConsoleFixture {
    private static final ToolCall LIST = shell("ls");

    @Test
    void anAllowGrantMakesNoDifferenceToACallThatTheAgentRunsByItsOwnRules() {
        screen(LIST);
        screen(BUILD);
        answer(BUILD, Choice.ONCE);

        assertThat(differences(Side.ALLOW)).containsExactly("make build: ALLOWED to ASKED");
    }

    @Test
    void aRefusalDoes() throws IOException {
        screen(LIST);
        write(home.config(), declaring("deny", BUILD));
        screen(BUILD);

        assertThat(differences(Side.DENY))
                .containsExactly("make build: REFUSED to LEFT_TO_AGENT", "ls: REFUSED to LEFT_TO_AGENT");
    }

    private void screen(ToolCall call) {
        fate(new Request(
                FIRST, Turn.CURRENT, project, call, null, null, Duration.ofHours(1), Request.Stage.SCREEN, Set.of()));
    }

    /** Of taking away rules on this side for both commands. */
    private List<String> differences(Side side) {
        console.activity().flush();
        List<Rule> rules = Stream.of(LIST, BUILD)
                .map(call -> Rule.of(Origin.PROJECT, side, Grant.of(exactly(call), Scope.ALWAYS, Instant.EPOCH)))
                .toList();
        return new Replay(
                        console.rules().policy(), new GrantRecords(console.database()).latest(10), rules, FIRST, _ -> 0)
                .under(List.of()).differences().stream()
                        .map(found -> found.gist() + ": " + found.before() + " to " + found.after())
                        .toList();
    }
}

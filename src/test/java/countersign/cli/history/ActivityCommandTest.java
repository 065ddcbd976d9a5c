package countersign.cli.history;

import static org.assertj.core.api.Assertions.assertThat;

import countersign.gate.Choice;
import countersign.gate.ConsoleFixture;
import countersign.rig.Programs;
import countersign.text.Json;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class ActivityCommandTest extends ConsoleFixture {
    @Test
    void listsTheCallsNewestFirstWithWhetherTheyRan() throws IOException {
        answer(BUILD, Choice.ONCE);
        console.conversations().runs().finished(FIRST, null, BUILD);
        answer(DEPLOY, Choice.DENY);
        answer(shell("echo \u001b[2J TOKEN=abc"), Choice.ONCE);
        console.activity().flush();

        assertThat(activity("--json").lines().map(Json::parse))
                .map(call -> call.at("/call/input/command").asString() + " " + call.get("ran"))
                .containsExactly("echo \u001b[2J TOKEN=•••• null", "make deploy false", "make build true");
        assertThat(activity())
                .doesNotContain("\u001b")
                .containsPattern("deny +human +no +Bash +make deploy\n.*allow +human +yes +Bash +make build");
    }

    @Test
    void aHomeWithoutAHistoryHasNoCallsAndGetsNoFile() throws IOException {
        stopAndDeleteDatabase();

        assertThat(activity("--json")).isEmpty();
        assertThat(home.database()).doesNotExist();
    }

    private String activity(String... options) throws IOException {
        ProcessBuilder command = Programs.countersign(home, "activity");
        command.command().addAll(List.of(options));
        return Programs.run(command);
    }
}

package countersign.agent.claude;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import countersign.gate.board.Board;
import countersign.gate.board.Doing;
import countersign.project.Home;
import countersign.rig.AgentRig;
import countersign.rig.AgentRig.Call;
import countersign.rig.AgentRig.Run;
import countersign.rig.Programs;
import countersign.text.Json;
import countersign.ui.WindowTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The real Claude Code in a terminal, the hooks that {@code connect} installs, and the board in the window. */
class BoardIT extends WindowTest {
    private Run run;

    @Test
    void followsClaudeCodeThroughWorkAQuestionAnInterruptionAndTheEnd(@TempDir Path work) throws Exception {
        try (var claude = new AgentRig("claude", work)) {
            var connected = Home.of(Map.of("HOME", claude.user().toString(), "COUNTERSIGN_HOME", work + "/console"));
            Programs.run(Programs.countersign(connected, "connect", "claude"));
            restartOn(connected);
            var question = new Call("question", "AskUserQuestion", Json.parse("""
                    {"questions":[{"question":"Which colour?","header":"Colour","multiSelect":false,
                     "options":[{"label":"Red","description":"warm"},{"label":"Blue","description":"cold"}]}]}"""));
            run = claude.startInTerminal(
                    List.of("--permission-mode", "manual", "--allowedTools", "Bash"),
                    busy("first"),
                    question,
                    busy("second"));

            awaitBoard(Doing.WORKING);
            Files.createFile(claude.project().resolve("first.done"));
            awaitBoard(Doing.QUESTION);
            assertThat(shownText()).contains("Which colour?");
            until(() -> stage.getTitle().equals("Countersign (1 waiting)"));

            restart();
            awaitBoard(Doing.QUESTION);
            run.approve("warm");
            awaitBoard(Doing.WORKING);
            run.awaitAsking(() -> Files.exists(claude.project().resolve("second.began")), began -> began);
            type("\033");
            awaitBoard(Doing.INTERRUPTED);

            type("Go on");
            type("\r");
            awaitBoard(Doing.FINISHED);
            type("/exit");
            type("\r");
            await().atMost(Programs.PATIENCE)
                    .until(() -> console().board().rows().isEmpty());
            awaitText("Calls appear here");
        }
    }

    private static Call busy(String name) {
        return new Call(
                name,
                "Bash",
                Json.object()
                        .put(
                                "command",
                                "touch %1$s.began; until [ -e %1$s.done ]; do sleep 0.2; done".formatted(name)));
    }

    private void awaitBoard(Doing doing) {
        run.awaitAsking(
                () -> console().board().rows().stream().map(Board.Row::doing).toList(), List.of(doing)::equals);
        awaitText(doing.words());
    }

    /** Keys that arrive together are taken for a paste. */
    private void type(String keys) throws IOException {
        await().pollDelay(Duration.ofMillis(500)).until(run.process()::isAlive);
        run.process().getOutputStream().write(keys.getBytes(UTF_8));
        run.process().getOutputStream().flush();
    }
}

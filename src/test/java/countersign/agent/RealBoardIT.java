package countersign.agent;

import static org.awaitility.Awaitility.await;

import countersign.gate.board.AgentProcess;
import countersign.gate.board.Board;
import countersign.gate.board.Doing;
import countersign.project.Home;
import countersign.rig.AgentRig;
import countersign.rig.AgentRig.Call;
import countersign.rig.AgentRig.Run;
import countersign.rig.Programs;
import countersign.rig.ServedConsole;
import countersign.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the real Gemini CLI and Codex tell the board. Claude Code has a test with the window. */
class RealBoardIT {
    @TempDir
    private Path work;

    @Test
    void geminiCliWaitsAtItsPromptAndFinishesOrIsInterrupted() throws IOException {
        try (var gemini = new AgentRig("gemini", work);
                var served = connected("gemini")) {
            Files.writeString(gemini.project().resolve("hold.sh"), "until [ -e done ]; do sleep 0.2; done\n");
            Run approved = gemini.startInTerminal(List.of(), shell("first", "touch first && sh hold.sh"));
            awaitBoard(served, approved, Doing.PROMPT);
            // The rig's processes have other ids inside it, so the hook cannot name the agent's.
            served.console()
                    .conversations()
                    .runsIn(
                            served.console().board().rows().getFirst().id(),
                            AgentProcess.behind(
                                            approved.process().pid(),
                                            ProcessHandle.current().pid())
                                    .orElseThrow());
            approved.approve("Allow once");
            approved.awaitAsking(() -> Files.exists(gemini.project().resolve("first")), began -> began);
            await().atMost(Programs.PATIENCE)
                    .until(() -> served.console().board().rows().getFirst().doing() == Doing.WORKING);
            Files.createFile(gemini.project().resolve("done"));
            awaitBoard(served, approved, Doing.FINISHED);

            Run refused = gemini.startInTerminal(List.of(), shell("second", "touch second"));
            awaitBoard(served, refused, Doing.PROMPT, Doing.FINISHED);
            refused.refuse("Allow once");
            awaitBoard(served, refused, Doing.INTERRUPTED, Doing.FINISHED);
        }
    }

    @Test
    void codexFinishes() throws IOException {
        try (var codex = new AgentRig("codex", work);
                var served = connected("codex")) {
            Run run = codex.startInTerminal(
                    List.of("--dangerously-bypass-hook-trust"),
                    new Call("one", "exec_command", Json.object().put("cmd", "true")));

            awaitBoard(served, run, Doing.FINISHED);
        }
    }

    private ServedConsole connected(String agent) throws IOException {
        var home = Home.of(Map.of("HOME", work + "/home", "COUNTERSIGN_HOME", work + "/console"));
        Programs.run(Programs.countersign(home, "connect", agent));
        return ServedConsole.on(home);
    }

    private static Call shell(String id, String command) {
        return new Call(id, "run_shell_command", Json.object().put("command", command));
    }

    private static void awaitBoard(ServedConsole served, Run run, Doing... rows) {
        run.awaitAsking(
                () -> served.console().board().rows().stream()
                        .map(Board.Row::doing)
                        .toList(),
                List.of(rows)::equals);
    }
}

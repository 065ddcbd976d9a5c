package countersign.agent.copilot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import countersign.agent.install.ConnectPlan;
import countersign.gate.board.Doing;
import countersign.project.Home;
import countersign.rig.AgentRig;
import countersign.rig.AgentRig.Call;
import countersign.rig.AgentRig.Report;
import countersign.rig.AgentRig.Run;
import countersign.rig.ConsoleProcess;
import countersign.rig.Programs;
import countersign.rig.ServedConsole;
import countersign.rig.VirtualDisplay;
import countersign.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The real Copilot CLI, the hook that {@code connect} installs, and the real window, driven by its keys. */
class CopilotCliIT {
    private AgentRig copilot;
    private Home home;
    private int calls;

    @BeforeEach
    void connect(@TempDir Path work) throws IOException {
        copilot = new AgentRig("copilot", work);
        home = Home.of(Map.of("HOME", copilot.user().toString(), "COUNTERSIGN_HOME", work + "/the console's home"));
        Programs.run(Programs.countersign(home, "connect", "copilot"));
    }

    @AfterEach
    void stop() {
        copilot.close();
    }

    @Test
    void itTakesAnswersAndGrantsAndKeepsEveryRefusal() throws Exception {
        // Claude Code's name for the tool.
        Files.writeString(home.config(), """
                {"approvals":{"allow":[{"type":"shell","matcher":"prefix","pattern":"mkdir"}],
                "deny":[{"type":"tool","matcher":"exact","pattern":"Write"}]}}""");
        List<String> resume;
        try (var display = new VirtualDisplay()) {
            try (var _ = new ConsoleProcess(home, display)) {
                Call reads = shell("ls -a");
                Call refused = create();
                Run first = copilot.start(List.of(), reads, shell("mkdir granted"), shell("touch marker"), refused);
                allowForSession(first, display, "marker");
                Report report = first.finish();
                assertThat(file("granted")).exists();
                assertThat(report.modelSaw(reads)).contains("exit code 0");
                assertThat(report.modelSaw(refused)).contains("Denied by preToolUse hook");
                resume = List.of("--resume=" + report.session(), "--deny-tool", "shell(mkdir)");
            }
            Files.delete(file("marker"));
            try (var _ = new ConsoleProcess(home, display)) {
                Call denied = shell("mkdir folder");
                Call bySubagent = shell("touch marker");
                Report report = copilot.start(resume, shell("touch marker"), denied, delegate(), bySubagent)
                        .finish();
                assertThat(report.modelSaw(bySubagent)).contains("exit code 0");
                assertThat(file("marker")).as("the grant came back").exists();
                assertThat(file("folder")).as("its own denial beats a grant").doesNotExist();
                assertThat(report.modelSaw(denied)).contains("shell(mkdir)");
            }
        }
        copilot.start(List.of("--allow-all"), create(), shell("touch free")).finish();
        assertThat(file("refused")).doesNotExist();
        assertThat(file("free"))
                .as("with the console closed, the rest is left to it")
                .exists();
    }

    @Test
    void withNeitherConsoleNorProgramNothingRuns() throws Exception {
        ConnectPlan.of(new CopilotCli(), home, List.of("/no/such/countersign")).apply();
        Call call = shell("touch marker");

        Report report = copilot.start(List.of("--allow-all"), call).finish();

        assertThat(report.modelSaw(call)).doesNotContain("exit code 0");
        assertThat(file("marker")).doesNotExist();
    }

    @Test
    void escTakesAwayTheCardOfACommand() throws Exception {
        try (var served = ServedConsole.on(home)) {
            Run run = copilot.startInTerminal(List.of(), shell("touch marker"));
            run.awaitAsking(served.console().waiting()::count, count -> count == 1);
            await().atMost(Programs.PATIENCE)
                    .pollInterval(Duration.ofMillis(400))
                    .until(() -> {
                        run.process().getOutputStream().write('\033');
                        run.process().getOutputStream().flush();
                        return served.console().waiting().count() == 0;
                    });
            await().atMost(Programs.PATIENCE)
                    .until(() -> served.console().board().rows().getFirst().doing() == Doing.INTERRUPTED);
            assertThat(run.process().isAlive()).isTrue();
            assertThat(file("marker")).doesNotExist();
        }
    }

    /** A new card ignores answers for a moment. */
    private void allowForSession(Run run, VirtualDisplay display, String made) {
        run.awaitAsking(display::title, "Countersign (1 waiting)"::equals);
        assertThat(file(made)).doesNotExist();
        await().atMost(Programs.PATIENCE).pollInterval(Duration.ofMillis(500)).until(() -> {
            if (!Files.exists(file(made))) {
                display.press("alt+s");
            }
            return Files.exists(file(made));
        });
    }

    private Call shell(String command) {
        return new Call(
                "call" + ++calls, "bash", Json.object().put("command", command).put("description", "Try " + calls));
    }

    /** The subagent goes on with the script of the second run. */
    private Call delegate() {
        return new Call(
                "call" + ++calls,
                "task",
                Json.object()
                        .put("description", "Go on")
                        .put("prompt", "RUN:copilot1")
                        .put("agent_type", "general-purpose")
                        .put("name", "maker")
                        .put("mode", "sync"));
    }

    private Call create() {
        return new Call(
                "call" + ++calls, "create", Json.object().put("path", "refused").put("file_text", "x"));
    }

    private Path file(String name) {
        return copilot.project().resolve(name);
    }
}

package countersign.agent.install;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import countersign.Main;
import countersign.agent.claude.ClaudeCode;
import countersign.call.ConversationId;
import countersign.gate.Console;
import countersign.grant.Change;
import countersign.grant.Entry;
import countersign.grant.Grant;
import countersign.grant.GrantStore;
import countersign.grant.Scope;
import countersign.grant.Side;
import countersign.project.Home;
import countersign.project.lists.Projects;
import countersign.rig.Programs;
import countersign.rig.ServedConsole;
import countersign.server.SocketClient;
import countersign.server.Standby;
import countersign.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.node.ObjectNode;

/** The installed hook with the console closed. Its launcher notes each start of the program. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class StandbyTest {
    private Home home;
    private Path project;
    private Path starts;
    private Path program;

    @BeforeEach
    void connect(@TempDir Path folder) throws IOException {
        home = Programs.homeIn(folder.toRealPath());
        home.create();
        project = Files.createDirectories(home.user().resolve("shop/.git")).getParent();
        starts = home.user().resolve("starts");
        program = Files.writeString(home.user().resolve("program"), "one");
        refuse(home.config(), "rm x");
        var launcher = new ArrayList<>(List.of("/bin/sh", "-c", "echo $$ >>\"$0\"; exec \"$@\"", starts.toString()));
        launcher.addAll(Programs.java(Main.class));
        launcher.addAll(5, List.of("-Duser.home=" + home.user(), "-Dcountersign.program=" + program));
        ConnectPlan.of(new ClaudeCode(), home, launcher).apply();
    }

    @AfterEach
    void stop() throws IOException {
        started()
                .forEach(pid ->
                        ProcessHandle.of(pid).filter(StandbyTest::isOurs).ifPresent(ProcessHandle::destroyForcibly));
    }

    @Test
    void oneProcessAnswersEveryCallAndSeesEachChangeAtOnce() throws IOException {
        assertThat(screen("rm x")).isEqualTo("deny");
        assertThat(screen("rm y")).isEqualTo("pass");

        refuse(home.config(), "rm y");
        assertThat(screen("rm y")).isEqualTo("deny");
        assertThat(screen("rm x")).isEqualTo("pass");

        Grant refusal = Grant.of(Entry.of(Entry.Type.SHELL, Entry.Match.EXACT, "rm z"), Scope.ALWAYS, Instant.EPOCH);
        new Projects(home, _ -> {}).at(project).apply(List.of(new Change.Add(Side.DENY, refusal)));
        assertThat(screen("rm z")).isEqualTo("deny");

        try (var console = new Console(home)) {
            GrantStore own = console.conversations()
                    .get(new ConversationId("claude", "one"), project)
                    .grants();
            for (String command : List.of("rm a", "rm b")) {
                assertThat(screen(command)).isEqualTo("pass");
                own.apply(List.of(new Change.Add(
                        Side.DENY,
                        Grant.of(
                                Entry.of(Entry.Type.SHELL, Entry.Match.EXACT, command),
                                Scope.SESSION,
                                Instant.EPOCH))));
                assertThat(screen(command)).isEqualTo("deny");
            }
        }
        assertThat(started()).hasSize(1);
    }

    @Test
    void itNeverAllowsAndHasNoOtherRoute() throws IOException {
        Files.writeString(
                home.config(),
                "{\"approvals\":{\"allow\":[{\"type\":\"shell\",\"matcher\":\"exact\",\"pattern\":\"make\"}]}}");
        assertThat(screen("make")).isEqualTo("pass");

        try (var client = new SocketClient(home.standbySocket())) {
            assertThat(client.post("/v1/hooks/claude", payload("PermissionRequest", "make"))
                            .json())
                    .isEmpty();
            assertThat(client.post("/v1/calls", "{}").status()).isEqualTo(503);
        }
    }

    @Test
    void itGivesWayToAConsole() throws IOException {
        screen("ls");
        try (var served = ServedConsole.on(home)) {
            assertThat(screen("rm x")).isEqualTo("deny");
            assertThat(served.record()).hasSize(1);
            awaitItsEnd();
        }
    }

    @Test
    void anUpgradedProgramAnswersTheVeryNextCall() throws IOException {
        screen("ls");
        Files.writeString(program, "another");

        assertThat(screen("rm x")).isEqualTo("deny");
        assertThat(started()).hasSizeGreaterThan(1);
        awaitItsEnd();
    }

    @Test
    void aRefusalHoldsWhenItIsKilledOrStuck() throws IOException {
        screen("ls");
        ProcessHandle.of(started().getFirst()).orElseThrow().destroyForcibly();
        awaitItsEnd();
        assertThat(screen("rm x")).isEqualTo("deny");

        Programs.run(
                new ProcessBuilder("/bin/sh", "-c", "kill -STOP " + started().getLast()));
        assertThat(screen("rm x")).isEqualTo("deny");
    }

    @Test
    void aPayloadThatCannotBeReadIsRefused() throws IOException {
        assertThat(hook("{")).isEqualTo("deny");
    }

    @Test
    void itEndsWhenIdle() throws IOException {
        Standby.run(home, Duration.ofMillis(1));

        assertThat(home.folder().resolve("standby.lock")).exists();
        assertThat(home.standbySocket()).doesNotExist();
    }

    private void awaitItsEnd() throws IOException {
        long first = started().getFirst();
        await().atMost(Programs.PATIENCE)
                .until(() -> ProcessHandle.of(first).filter(StandbyTest::isOurs).isEmpty());
    }

    /** A process that has ended has no command, even if nobody collects its status. */
    private static boolean isOurs(ProcessHandle process) {
        return process.info().commandLine().orElse("").contains("-Dcountersign.program=");
    }

    private List<Long> started() throws IOException {
        return Files.exists(starts)
                ? Files.readAllLines(starts).stream().map(Long::valueOf).toList()
                : List.of();
    }

    private static void refuse(Path config, String command) throws IOException {
        Files.writeString(
                config,
                "{\"approvals\":{\"deny\":[{\"type\":\"shell\",\"matcher\":\"exact\",\"pattern\":\"" + command
                        + "\"}]}}");
    }

    private String payload(String event, String command) {
        ObjectNode payload = Json.object()
                .put("session_id", "one")
                .put("cwd", project.toString())
                .put("hook_event_name", event)
                .put("tool_name", "Bash");
        payload.putObject("tool_input").put("command", command);
        return Json.compact(payload);
    }

    private String screen(String command) throws IOException {
        return hook(payload("PreToolUse", command));
    }

    private String hook(String payload) throws IOException {
        var shell = new ProcessBuilder("/bin/sh", "-c", new HookScript(new ClaudeCode(), home).command("PreToolUse"));
        shell.environment().put("HOME", home.user().toString());
        return Json.parse(Programs.finish(Programs.start(shell, payload)).out())
                .at("/hookSpecificOutput/permissionDecision")
                .stringValue("pass");
    }
}

package countersign.agent.install;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import countersign.Main;
import countersign.agent.HookAgent;
import countersign.agent.claude.ClaudeCode;
import countersign.agent.codex.Codex;
import countersign.agent.gemini.GeminiCli;
import countersign.agent.known.Agents;
import countersign.gate.Answer;
import countersign.gate.Choice;
import countersign.gate.Request;
import countersign.gate.board.Board;
import countersign.project.Home;
import countersign.rig.Programs;
import countersign.rig.Programs.Result;
import countersign.rig.ServedConsole;
import countersign.text.Json;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Scanner;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Runs the installed commands with sh and curl, as an agent does. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class HookScriptTest {
    private static final List<String> GONE = List.of("/no/such/countersign");

    private Home home;

    @BeforeEach
    void makeHome(@TempDir Path folder) throws IOException {
        home = Programs.homeIn(folder).at(folder.resolve("it's \"@HOME@\" $x"));
        home.create();
        Files.writeString(home.config(), """
                {"approvals":{"deny":[{"type":"shell","matcher":"exact","pattern":"rm x"}],
                              "escalate":[{"type":"shell","matcher":"exact","pattern":"held"}]}}""");
        Files.writeString(folder.resolve(".curlrc"), "include\n");
        ConnectPlan.of(new ClaudeCode(), home, GONE).apply();
    }

    @Test
    void carriesACallToTheConsoleUnchanged() throws IOException {
        String command = "echo '`a` $HOME \\ é\nEND\n'";
        try (var served = ServedConsole.on(home)) {
            assertThat(Programs.finish(hook("PreToolUse", command))).isEqualTo(new Result(0, "{}\n"));
            assertThat(Programs.finish(hook("PreToolUse", "rm x")).out())
                    .startsWith("{")
                    .contains("\"deny\"");

            Process asking = hook("PermissionRequest", command);
            assertThat(served.answer(Answer.of(Choice.ONCE)).call().command()).isEqualTo(command);
            assertThat(Programs.finish(asking).out()).contains("\"allow\"");
        }
    }

    @ParameterizedTest
    @CsvSource({"claude, PostToolUse", "codex, PostToolUse", "gemini, AfterTool"})
    void theAgentDoesNotWaitForTheConsoleToHearOfAFinishedCall(String name, String event) throws IOException {
        try (var stuck = ServerSocketChannel.open(StandardProtocolFamily.UNIX)) {
            stuck.bind(UnixDomainSocketAddress.of(home.socket()));

            Result result = Programs.finish(start(installed(Agents.named(name), event), event, "make"));

            // Had the hook waited, curl would have given up by now, and the reply could not be written.
            try (SocketChannel connection = stuck.accept()) {
                assertThat(new Scanner(connection, UTF_8).findWithinHorizon("xx\"", 0))
                        .isNotNull();
                assertThat(connection.write(UTF_8.encode("HTTP/1.1 204 No Content\r\n\r\n")))
                        .isPositive();
            }
            assertThat(result).isEqualTo(new Result(0, ""));
        }
    }

    @Test
    void aCancelledHookTakesItsCardWithIt() throws IOException {
        try (var served = ServedConsole.on(home)) {
            Process asking = hook("PermissionRequest", "make");
            served.awaitWaiting(1);

            asking.destroy();

            assertThat(served.awaitWaiting(0)).isEmpty();
        }
    }

    @Test
    void aKilledHookTakesItsCardWithIt() throws IOException {
        try (var served = ServedConsole.on(home)) {
            Process asking = start(installed(new Codex(), "PermissionRequest"), "PermissionRequest", "make");
            served.awaitWaiting(1);

            asking.toHandle().destroyForcibly();

            assertThat(served.awaitWaiting(0)).isEmpty();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"claude", "codex", "gemini"})
    void aKilledAgentLeavesNeitherCardNorHook(String name) throws IOException {
        String event = Agents.named(name).callEvents().get(Request.Stage.SCREEN);
        var agent = new ArrayList<>(List.of("/bin/sh", "-c", "\"$@\"; exit", "agent"));
        agent.addAll(installed(Agents.named(name), event));
        try (var served = ServedConsole.on(home)) {
            Process running = start(agent, event, "held");
            served.awaitWaiting(1);
            List<ProcessHandle> hook = running.descendants().toList();

            running.toHandle().destroyForcibly();

            assertThat(served.awaitWaiting(0)).isEmpty();
            // A process that has ended has no command, even if nobody collects its status.
            await().atMost(Programs.PATIENCE)
                    .until(() ->
                            hook.stream().allMatch(each -> each.info().command().isEmpty()));
        }
    }

    @ParameterizedTest
    @CsvSource({"claude, UserPromptSubmit", "codex, UserPromptSubmit", "gemini, BeforeAgent"})
    void anAgentThatIsKilledAtWorkLeavesTheBoard(String name, String event) throws IOException {
        // Any program but a shell will do for the agent.
        assumeTrue(Programs.installed("perl"));
        var agent = new ArrayList<>(List.of("perl", "-e", "system @ARGV;  close STDOUT; sleep 60"));
        agent.addAll(installed(Agents.named(name), event));
        try (var served = ServedConsole.on(home)) {
            Board board = served.console().board();
            Process running = start(agent, event, "make");
            try {
                assertThat(running.inputReader(UTF_8).lines()).containsExactly("{}");
                await().atMost(Programs.PATIENCE).until(() -> board.rows().size() == 1);
                board.look(Instant.now());
                assertThat(board.rows())
                        .as("the hook's own end counts for nothing")
                        .hasSize(1);
            } finally {
                running.destroyForcibly();
            }

            await().atMost(Programs.PATIENCE).until(() -> board.rows().isEmpty());
        }
    }

    @Test
    void aCardLeavesWhenGeminiNotesAnInterruption() throws IOException {
        String cancelled = """
                {"id":"1","type":"info","content":"Request cancelled."}
                {"$set":{"lastUpdated":"2027-01-02T09:05:44.276Z"}}
                """;
        Files.writeString(transcript(), cancelled + "{\"type\":\"user\"}\n{\"type\":\"gemini\"}\n");
        try (var served = ServedConsole.on(home)) {
            Process hook = start(installed(new GeminiCli(), "BeforeTool"), "BeforeTool", "held");
            served.awaitWaiting(1);
            // The hook's watcher reads the transcript between two sleeps, and starts the second only if it goes on.
            Set<Long> sleeps = new HashSet<>();
            await("an earlier interruption to count for nothing")
                    .atMost(Programs.PATIENCE)
                    .until(() -> {
                        hook.descendants()
                                .filter(each ->
                                        each.info().commandLine().orElse("").endsWith("sleep 1"))
                                .forEach(each -> sleeps.add(each.pid()));
                        return sleeps.size() >= 2;
                    });

            Files.writeString(transcript(), cancelled, StandardOpenOption.APPEND);

            assertThat(served.awaitWaiting(0)).isEmpty();
            assertThat(Json.parse(Programs.finish(hook).out()).path("decision").asString())
                    .isEqualTo("deny");
        }
    }

    @Test
    void geminiIsToldToBlockWhenItsHookIsKilled() throws IOException {
        try (var served = ServedConsole.on(home)) {
            Process wrapper = start(installed(new GeminiCli(), "BeforeTool"), "BeforeTool", "held");
            served.awaitWaiting(1);

            wrapper.children().forEach(ProcessHandle::destroyForcibly);

            assertThat(wrapper.errorReader(UTF_8).lines()).anyMatch(line -> line.contains("hook failed"));
            assertThat(Programs.finish(wrapper)).isEqualTo(new Result(2, ""));
        }
    }

    @Test
    void aRefusalHoldsWhenTheConsoleDiesMidCall() throws IOException {
        var launcher = new ArrayList<>(Programs.java(Main.class));
        launcher.add(1, "-Duser.home=" + home.user());
        ConnectPlan.of(new ClaudeCode(), home, launcher).apply();
        try (var dying = ServerSocketChannel.open(StandardProtocolFamily.UNIX)) {
            dying.bind(UnixDomainSocketAddress.of(home.socket()));
            Process hook = hook("PreToolUse", "rm x");
            try (SocketChannel connection = dying.accept()) {
                connection.read(ByteBuffer.allocate(1024));
            }

            assertThat(decision(Programs.finish(hook))).isEqualTo("deny");
        }
    }

    @Test
    void withNeitherConsoleNorProgramTheAgentAsksAndNothingElseIsDisturbed() throws IOException {
        assertThat(decision(Programs.finish(hook("PreToolUse", "ls")))).isEqualTo("ask");
        assertThat(Programs.finish(hook("PermissionRequest", "ls"))).isEqualTo(new Result(0, ""));
        assertThat(Programs.finish(hook("UserPromptSubmit", "ls"))).isEqualTo(new Result(0, ""));
    }

    @Test
    void deletingTheScriptSwitchesTheHookOff() throws IOException {
        var script = new HookScript(new ClaudeCode(), home);
        Files.delete(script.path());

        assertThat(Programs.run(new ProcessBuilder("/bin/sh", "-c", script.command("PreToolUse"))))
                .isEmpty();
    }

    private List<String> installed(HookAgent agent, String event) throws IOException {
        if (!Files.exists(agent.settingsFile(home))) {
            ConnectPlan.of(agent, home, GONE).apply();
        }
        JsonNode settings = Json.parse(Files.readString(agent.settingsFile(home)));
        return List.of(
                "/bin/sh",
                "-c",
                settings.at("/hooks/" + event + "/0/hooks/0/command").asString());
    }

    private Path transcript() {
        return home.user().resolve("the chat.jsonl");
    }

    private Process hook(String event, String command) throws IOException {
        return start(installed(new ClaudeCode(), event), event, command);
    }

    private Process start(List<String> words, String event, String command) throws IOException {
        var shell = new ProcessBuilder(words);
        shell.environment().put("HOME", home.user().toString());
        shell.environment().put("http_proxy", "not a proxy");
        ObjectNode payload = Json.object()
                .put("session_id", "one")
                .put("transcript_path", transcript().toString())
                .put("cwd", home.user().toString())
                .put("hook_event_name", event)
                .put("tool_name", "Bash");
        // More than a pipe holds.
        payload.putObject("tool_input").put("command", command).put("description", "x".repeat(200_000));
        return Programs.start(shell, Json.pretty(payload));
    }

    private static String decision(Result result) {
        assertThat(result.status()).isZero();
        return Json.parse(result.out())
                .at("/hookSpecificOutput/permissionDecision")
                .asString();
    }
}

package countersign.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import countersign.advice.Proposals;
import countersign.gate.Answer;
import countersign.gate.Choice;
import countersign.gate.Pending;
import countersign.gate.Request;
import countersign.project.Home;
import countersign.project.config.Level;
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
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import tools.jackson.databind.node.ObjectNode;

/** The real agents in one project, with the hooks that {@code connect} installs. A call that ran leaves a file. */
class RealAgentsIT {
    enum Agent {
        CLAUDE,
        CODEX,
        GEMINI;

        String key() {
            return name().toLowerCase(Locale.ROOT);
        }

        /** What makes the agent run a plain command unasked, so that only the hook can stop it. */
        List<String> trusting() {
            return this == CLAUDE ? List.of("--allowedTools", "Bash") : List.of();
        }

        List<String> resuming(Report report) {
            return List.of(this == CODEX ? "resume" : "--resume", report.session());
        }
    }

    private final Map<Agent, AgentRig> rigs = new EnumMap<>(Agent.class);
    private Path work;
    private Home home;
    private int calls;

    @BeforeEach
    void makeHome(@TempDir Path folder) throws IOException {
        work = folder;
        home = Home.of(Map.of("HOME", work + "/home", "COUNTERSIGN_HOME", work + "/the console's home"));
        home.create();
        configure("");
    }

    @AfterEach
    void stop() {
        rigs.values().forEach(AgentRig::close);
    }

    @ParameterizedTest
    @EnumSource
    void answersDecideWhatRunsAndAGrantComesBackOnResume(Agent agent) throws Exception {
        String reviewGemini = "\"reviewEverything\":[{\"agent\":\"gemini\"}]";
        configure(reviewGemini);
        Report first;
        try (var served = ServedConsole.on(home)) {
            Call denied = asking(agent, "denied");
            Run run = start(
                    agent,
                    List.of(),
                    asking(agent, "granted"),
                    denied,
                    touch(agent, "held"),
                    touch(agent, "held-once"));
            Pending granted = card(served, run, "granted");
            assertThat(ran()).isEmpty();
            served.answer(Answer.of(Choice.SESSION, Proposals.exact(granted.subject())));
            card(served, run, "denied");
            served.answer(new Answer(Choice.DENY, List.of(), "use the staging folder", null));
            card(served, run, "held");
            served.answer(new Answer(Choice.ONCE, List.of(), "", Json.object().put("command", "touch edited.ran")));
            card(served, run, "held-once");
            served.answer(Answer.of(Choice.ONCE));
            first = run.finish();

            assertThat(ran()).containsExactlyInAnyOrder("granted", "edited", "held-once");
            assertThat(first.modelSaw(denied)).contains("use the staging folder");
            assertThat(first.lastRequest())
                    .doesNotContain("<hook_context>{", "hook success", "hook additional context");
            assertThat(granted.conversation().title()).startsWith("RUN:");
        }

        Files.delete(work.resolve("project/granted.ran"));
        configure(reviewGemini + ",\"expirySeconds\":1");
        try (var _ = ServedConsole.on(home)) {
            Call ignored = asking(agent, "ignored");
            Call held = touch(agent, "held");
            Report resumed = start(agent, agent.resuming(first), asking(agent, "granted"), ignored, held)
                    .finish();

            assertThat(ran()).containsExactlyInAnyOrder("granted", "edited", "held-once");
            assertThat(List.of(resumed.modelSaw(ignored), resumed.modelSaw(held)))
                    .allMatch(saw -> saw.contains("expired"));
        }
    }

    @ParameterizedTest
    @EnumSource
    void theRecordSaysWhichCallsRan(Agent agent) throws Exception {
        try (var served = ServedConsole.on(home)) {
            Run run =
                    start(agent, agent.trusting(), touch(agent, "own"), touch(agent, "held"), touch(agent, "held-not"));
            card(served, run, "held");
            served.answer(Answer.of(Choice.ONCE));
            card(served, run, "held-not");
            served.answer(Answer.of(Choice.DENY));

            assertThat(run.finish().lastRequest())
                    .doesNotContain("hook success", "hook additional context", "async hook");
            assertThat(ran()).containsExactlyInAnyOrder("own", "held");
            awaitRecord(served, "pass agent true", "allow human true", "deny human false");
        }
    }

    @Test
    void aYesInClaudeCodesTerminalTakesTheCardAwayWhileTheCommandStillRuns() throws Exception {
        try (var served = ServedConsole.on(home)) {
            var slow = new Call(
                    "slow", "Bash", Json.object().put("command", "touch slow.ran && sleep 100 && touch end.ran"));
            Run run = rig(Agent.CLAUDE).startInTerminal(List.of("--permission-mode", "manual"), slow);
            Pending card = run.awaitAsking(served.console().waiting()::list, waiting -> !waiting.isEmpty())
                    .getFirst();

            run.approve("proceed");

            awaitRecord(served, "pass terminal true");
            assertThat(served.console().gate().answer(card, Answer.of(Choice.DENY)))
                    .isFalse();
            await().atMost(Programs.PATIENCE).until(this::ran, List.of("slow")::equals);
        }
    }

    @Test
    void inAutoModeClaudeCodeWaitsForAForcePushAndNotForTheTests() throws Exception {
        configure("\"reviewDangerous\":[{\"agent\":\"claude\"}]");
        try (var served = ServedConsole.on(home)) {
            var tests = new Call("tests", "Bash", Json.object().put("command", "go test ./..."));
            var push = new Call("push", "Bash", Json.object().put("command", "git push --force origin main"));
            // The scripted model cannot stand in for auto mode's safety check, so the agent's own rules let both
            // through.
            Run run = rig(Agent.CLAUDE)
                    .startInTerminal(
                            List.of(
                                    "--permission-mode",
                                    "auto",
                                    "--allowedTools",
                                    "Bash(go test:*)",
                                    "Bash(git push:*)"),
                            tests,
                            push);

            Pending card = run.awaitAsking(served.console().waiting()::list, waiting -> !waiting.isEmpty())
                    .getFirst();
            assertThat(card.call().command()).isEqualTo("git push --force origin main");
            assertThat(card.request().has(Request.Trait.UNATTENDED))
                    .as("the mode is auto")
                    .isTrue();
            served.answer(Answer.of(Choice.DENY));
            awaitRecord(served, "pass agent true", "deny human false");
        }
    }

    @Test
    void withoutItsSandboxCodexWaitsForADangerAndTheAnswerCanBeKept() throws Exception {
        configure("\"reviewDangerous\":[{\"agent\":\"codex\"}]");
        try (var served = ServedConsole.on(home)) {
            ObjectNode secret = Json.object().put("cmd", "touch .env kept.ran");
            Run run = start(
                    Agent.CODEX,
                    List.of("--dangerously-bypass-approvals-and-sandbox"),
                    touch(Agent.CODEX, "plain"),
                    new Call("first", "exec_command", secret),
                    new Call("again", "exec_command", secret));

            Pending card = run.awaitAsking(served.console().waiting()::list, waiting -> !waiting.isEmpty())
                    .getFirst();
            assertThat(ran()).containsExactly("plain");
            served.answer(Answer.of(Choice.SESSION, Proposals.exact(card.subject())));

            run.finish();
            assertThat(ran()).containsExactlyInAnyOrder("plain", "kept");
        }
    }

    @Test
    void aYesInGeminisTerminalIsNotPutDownToItsRules() throws Exception {
        try (var served = ServedConsole.on(home)) {
            rig(Agent.GEMINI)
                    .startInTerminal(List.of(), touch(Agent.GEMINI, "asked"))
                    .approve("Allow once");

            awaitRecord(served, "pass terminal true");
        }
    }

    @Test
    void aYesToCodexsHeldCallDoesNotLetItLeaveTheSandbox() throws Exception {
        try (var served = ServedConsole.on(home)) {
            Run run = start(Agent.CODEX, List.of(), asking(Agent.CODEX, "held"));
            card(served, run, "held");
            served.answer(Answer.of(Choice.ONCE));
            assertThat(card(served, run, "held").request().stage()).isEqualTo(Request.Stage.DECIDE);
            served.answer(Answer.of(Choice.DENY));
            run.finish();
            assertThat(Files.readString(run.log())).as("Codex's warnings").doesNotContain("hooks.json");
        }
        assertThat(ran()).isEmpty();
    }

    @Test
    void aRefusalMadeInReviewingOneAgentBindsAllEvenWithTheConsoleClosed() throws Exception {
        try (var served = ServedConsole.on(home)) {
            served.console().levels().set("claude", Level.EVERYTHING);
            Run run = start(Agent.CLAUDE, Agent.CLAUDE.trusting(), touch(Agent.CLAUDE, "refused"));
            served.answer(Answer.of(
                    Choice.DENY_ALWAYS,
                    Proposals.exact(card(served, run, "refused").subject())));
            run.finish();

            Call refused = touch(Agent.GEMINI, "refused");
            assertThat(start(Agent.GEMINI, List.of(), refused).finish().modelSaw(refused))
                    .contains("touch refused.ran");
        }

        for (Agent agent : Agent.values()) {
            Call refused = touch(agent, "refused");
            Report report = start(agent, agent.trusting(), refused, touch(agent, "held"), touch(agent, agent.key()))
                    .finish();
            assertThat(report.modelSaw(refused)).contains("touch refused.ran");
        }
        assertThat(ran()).containsExactlyInAnyOrder("claude", "codex", "gemini");
    }

    @Test
    void noWaitingCallRunsWhenTheConsoleIsKilledAndTheAgentsGoOn() throws Exception {
        configure("\"reviewEverything\":[{\"agent\":\"claude\"},{\"agent\":\"gemini\"}]");
        try (var display = new VirtualDisplay();
                var console = new ConsoleProcess(home, display)) {
            List<Run> runs = new ArrayList<>();
            for (Agent agent : Agent.values()) {
                Call waits = touch(agent, agent == Agent.CODEX ? "held" : "reviewed");
                runs.add(start(agent, agent.trusting(), waits, touch(agent, agent.key())));
            }
            runs.add(start(Agent.CODEX, List.of(), asking(Agent.CODEX, "asked")));
            await("four waiting calls")
                    .atMost(Programs.PATIENCE)
                    .until(display::title, "Countersign (4 waiting)"::equals);

            console.kill();
            for (Run run : runs) {
                run.finish();
            }
        }
        assertThat(ran()).containsExactlyInAnyOrder("claude", "codex", "gemini");
    }

    private void configure(String hooks) throws IOException {
        Files.writeString(home.config(), """
                {"hooks":{%s},"approvals":{"escalate":[{"type":"shell","matcher":"glob","pattern":"touch held*"}]}}""".formatted(hooks));
    }

    private static void awaitRecord(ServedConsole served, String... oldestFirst) {
        await().atMost(Programs.PATIENCE)
                .untilAsserted(() -> assertThat(served.record()).containsExactly(oldestFirst));
    }

    private Run start(Agent agent, List<String> args, Call... script) throws IOException {
        return rig(agent).start(args, script);
    }

    private AgentRig rig(Agent agent) throws IOException {
        if (!rigs.containsKey(agent)) {
            rigs.put(agent, new AgentRig(agent.key(), work));
            Programs.run(Programs.countersign(home, "connect", agent.key()));
        }
        return rigs.get(agent);
    }

    private Call touch(Agent agent, String name) {
        String tool = switch (agent) {
            case CLAUDE -> "Bash";
            case CODEX -> "exec_command";
            case GEMINI -> "run_shell_command";
        };
        calls++;
        return new Call(
                "c" + calls,
                tool,
                Json.object().put(agent == Agent.CODEX ? "cmd" : "command", "touch " + name + ".ran"));
    }

    /** Codex asks only before it leaves its sandbox. */
    private Call asking(Agent agent, String name) {
        Call call = touch(agent, name);
        if (agent == Agent.CODEX) {
            call.input()
                    .asObject()
                    .put("sandbox_permissions", "require_escalated")
                    .put("justification", "Try " + calls);
        }
        return call;
    }

    private static Pending card(ServedConsole served, Run run, String name) {
        Pending pending = run.awaitAsking(served.console().waiting()::list, waiting -> !waiting.isEmpty())
                .getFirst();
        assertThat(pending.call().command()).isEqualTo("touch " + name + ".ran");
        return pending;
    }

    private List<String> ran() throws IOException {
        try (Stream<Path> files = Files.list(work.resolve("project"))) {
            return files.map(file -> file.getFileName().toString())
                    .filter(name -> name.endsWith(".ran"))
                    .map(name -> name.replace(".ran", ""))
                    .toList();
        }
    }
}

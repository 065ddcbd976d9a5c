package countersign.agent.opencode;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import countersign.advice.Proposals;
import countersign.call.ConversationId;
import countersign.gate.Answer;
import countersign.gate.Choice;
import countersign.gate.Pending;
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
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** The real OpenCode 1 and 2, with the plug-in that {@code connect} installs. */
class OpenCodeIT {
    private static final String ASKS_FOR_COMMANDS = "{'permission':{'bash':{'*':'ask','mkdir *':'deny'}}}";

    @TempDir
    private Path work;

    private AgentRig agent;
    private Home home;
    private int calls;

    @AfterEach
    void stop() {
        agent.close();
    }

    /** Without a terminal version 1 does not wait at its prompt, so there the level asks. */
    @ParameterizedTest
    @CsvSource({"opencode, bash, filePath, task, subagent_type", "opencode2, shell, path, subagent, agent"})
    void isApprovedFromTheWindowKeepsItsGrantAndObeysAnotherAgentsRefusal(
            String version, String shell, String path, String task, String type) throws Exception {
        boolean first = version.equals("opencode");
        connect(version, first ? "{}" : ASKS_FOR_COMMANDS, """
                {'hooks':{'reviewEverything':[%s]},
                 'approvals':{'deny':[{'type':'tool','matcher':'exact','pattern':'Write'}],
                              'allow':[{'type':'tool','matcher':'exact','pattern':'task'}]}}""".formatted(first ? "{'agent':'opencode'}" : ""));
        String touch = "{'command':'touch marker'}";
        String write = "{'" + path + "':'refused','content':'x'}";
        List<String> resume;
        try (var display = new VirtualDisplay()) {
            try (var _ = new ConsoleProcess(home, display)) {
                Call refused = call("write", write);
                // The subagent's prompt selects the same script, so it makes the call that follows.
                Call delegate =
                        call(task, "{'description':'Mark','prompt':'RUN:%s0','%s':'general'}".formatted(version, type));
                Run run = agent.start(List.of(), refused, delegate, call(shell, touch));
                run.awaitAsking(display::title, "Countersign (1 waiting)"::equals);
                assertThat(file("marker")).doesNotExist();
                // A new card ignores answers for a moment.
                await().atMost(Programs.PATIENCE)
                        .pollInterval(Duration.ofMillis(500))
                        .until(() -> {
                            display.press("alt+s");
                            return display.title().equals("Countersign");
                        });
                Report report = run.finish();
                assertThat(report.modelSaw(refused)).contains("Write");
                resume = List.of("--session", report.session());
            }
        }
        Files.delete(file("marker"));

        try (var served = ServedConsole.on(home)) {
            agent.start(resume, call(shell, touch)).finish();
            assertThat(file("marker")).exists();
            await().until(() -> served.record().getLast(), "allow conversation true"::equals);
        }

        Call refused = call("write", write);
        assertThat(agent.start(resume, refused).finish().modelSaw(refused)).contains("Write");
        assertThat(file("refused")).doesNotExist();
    }

    @Test
    void version1SharesItsPromptWithTheCardAndWritesNothingAfterEsc() throws Exception {
        connect(
                "opencode",
                ASKS_FOR_COMMANDS,
                "{'approvals':{'escalate':[{'type':'tool','matcher':'exact','pattern':'Write'}]}}");
        try (var served = ServedConsole.on(home)) {
            Run run = agent.startInTerminal(
                    List.of(),
                    call("bash", "{'command':'mkdir forbidden'}"),
                    call("bash", "{'command':'touch ../outside'}"),
                    call("bash", "{'command':'touch refused'}"),
                    call("bash", "{'command':'touch own'}"),
                    call("write", "{'filePath':'late','content':'x'}"));
            answer(served, run, "touch ../outside", Answer.of(Choice.ONCE));
            answer(served, run, "touch refused", Answer.of(Choice.DENY));
            card(served, run, "touch own");
            run.approve("touch own");
            Pending write = card(served, run, "late");
            await().atMost(Programs.PATIENCE)
                    .pollInterval(Duration.ofMillis(500))
                    .until(() -> {
                        run.process().getOutputStream().write('\033');
                        run.process().getOutputStream().flush();
                        return served.console().waiting().count() == 0;
                    });

            assertThat(served.console().gate().answer(write, Answer.of(Choice.ONCE)))
                    .isFalse();
            assertThat(served.record())
                    .containsExactly(
                            "pass agent null",
                            "allow human true",
                            "deny human false",
                            "pass terminal true",
                            "deny withdrawn false");
            assertThat(work.resolve("outside")).exists();
            assertThat(agent.project().toFile().list()).contains("own").doesNotContain("forbidden", "refused", "late");
        }
    }

    @Test
    void version2KeepsItsOwnRefusalsScreensAScriptsFetchAndGivesAForkNoGrant() throws Exception {
        connect("opencode2", ASKS_FOR_COMMANDS, """
                {'approvals':{'deny':[{'type':'tool','matcher':'exact','pattern':'WebFetch'}],
                              'escalate':[{'type':'shell','matcher':'prefix','pattern':'cp'},
                                          {'type':'shell','matcher':'prefix','pattern':'mkdir'}]}}""");
        try (var served = ServedConsole.on(home)) {
            Call script = call("execute", "{'code':'return (await fetch(`http://127.0.0.1:18080/page`)).status'}");
            Run run = agent.start(
                    List.of(),
                    script,
                    call("shell", "{'command':'mkdir forbidden'}"),
                    call("shell", "{'command':'cp a b'}"),
                    call("shell", "{'command':'touch marker'}"));
            answer(served, run, "mkdir forbidden", Answer.of(Choice.ONCE));
            answer(served, run, "cp a b", new Answer(Choice.ONCE, List.of(), "", json("{'command':'touch edited'}")));
            Pending asked = card(served, run, "touch marker");
            served.console().gate().answer(asked, Answer.of(Choice.SESSION, Proposals.exact(asked.subject())));
            Report report = run.finish();
            assertThat(report.modelSaw(script)).contains("WebFetch");
            assertThat(agent.project().toFile().list())
                    .contains("edited", "marker")
                    .doesNotContain("forbidden");
            assertThat(asked.request().conversation()).isEqualTo(new ConversationId("opencode", report.session()));

            Call again = call("shell", "{'command':'touch marker'}");
            Run fork = agent.start(List.of("--session", report.session(), "--fork"), again);
            answer(served, fork, "touch marker", new Answer(Choice.DENY, List.of(), "not in a fork", null));
            assertThat(fork.finish().modelSaw(again)).contains("not in a fork");
        }
    }

    private void connect(String version, String ownRules, String config) throws IOException {
        agent = new AgentRig(version, work);
        home = Home.of(Map.of("HOME", agent.user().toString(), "COUNTERSIGN_HOME", work + "/the console's home"));
        Programs.run(Programs.countersign(home, "connect", "opencode"));
        Files.writeString(home.config(), json(config).toString());
        Files.writeString(file("opencode.json"), json(ownRules).toString());
    }

    private static Pending card(ServedConsole served, Run run, String gist) {
        return run.awaitAsking(
                        served.console().waiting()::list,
                        cards -> cards.size() == 1
                                && cards.getFirst().call().gist().equals(gist))
                .getFirst();
    }

    private static void answer(ServedConsole served, Run run, String gist, Answer answer) {
        served.console().gate().answer(card(served, run, gist), answer);
    }

    private Call call(String tool, String input) {
        return new Call("call" + ++calls, tool, json(input));
    }

    private static JsonNode json(String text) {
        return Json.parse(text.replace('\'', '"'));
    }

    private Path file(String name) {
        return agent.project().resolve(name);
    }
}

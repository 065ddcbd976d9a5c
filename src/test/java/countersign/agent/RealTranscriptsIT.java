package countersign.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import countersign.history.calls.CallDetail;
import countersign.history.calls.CallFilter;
import countersign.history.calls.CallQueries;
import countersign.history.db.Database;
import countersign.project.Home;
import countersign.rig.AgentRig;
import countersign.rig.AgentRig.Call;
import countersign.rig.Programs;
import countersign.rig.ServedConsole;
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
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;

/** Transcripts that the real agents wrote are imported by the real command. */
class RealTranscriptsIT {
    private Path work;
    private Home home;
    private AgentRig rig;

    @BeforeEach
    void makeHome(@TempDir Path folder) throws IOException {
        work = folder.toRealPath();
        home = Home.of(Map.of("HOME", work + "/home", "COUNTERSIGN_HOME", work + "/console"));
    }

    @AfterEach
    void stop() {
        rig.close();
    }

    @Test
    void claudeCodeWithARefusalAResumeAndAFork() throws Exception {
        rig = new AgentRig("claude", work);
        String session = rig.start(
                        List.of("--permission-mode", "default", "--disallowedTools", "Bash(rm:*)"),
                        bash("a", "echo one"),
                        bash("b", "rm x"),
                        bash("c", "touch y"))
                .finish()
                .session();
        assertThat(imported("claude")).isEqualTo("3 new, 0 known");

        connect("claude");
        try (var _ = ServedConsole.on(home)) {
            rig.start(List.of("--resume", session), bash("d", "echo live")).finish();
        }
        countersign("disconnect", "claude");
        String fork = rig.start(List.of("--resume", session, "--fork-session"), bash("e", "echo fork"))
                .finish()
                .session();

        assertThat(imported("claude")).isEqualTo("1 new, 5 known");
        assertThat(calls())
                .containsExactly(
                        session + " RUN:claude0 Bash echo one: pass agent true imported",
                        session + " RUN:claude0 Bash rm x: deny agent false imported",
                        session + " RUN:claude0 Bash touch y: deny agent false imported",
                        calls().get(3),
                        fork + " RUN:claude0 Bash echo fork: pass agent true imported");
        assertThat(calls().get(3))
                .startsWith(session + " RUN:claude0 Bash echo live")
                .endsWith("live");
    }

    @Test
    void claudeCodeWithAYesAndANoInItsOwnPrompt() throws Exception {
        rig = new AgentRig("claude", work);
        AgentRig.Run run = rig.startInTerminal(
                List.of("--permission-mode", "default"), bash("a", "touch yes.txt"), bash("b", "touch refused.txt"));
        run.approve("proceed?");
        run.refuse("refused.txt");

        awaitImported(
                "claude",
                "Bash touch yes.txt: pass terminal true imported",
                "Bash touch refused.txt: deny terminal false imported");
    }

    @Test
    void codexWithScriptsARefusalAndAResume() throws Exception {
        rig = new AgentRig("codex", work);
        Files.writeString(
                Files.createDirectories(rig.user().resolve(".codex/rules")).resolve("own.rules"),
                "prefix_rule(pattern=[\"touch\"], decision=\"forbidden\")");
        String session = rig.start(
                        List.of("--sandbox", "workspace-write"),
                        new Call("a", "exec_command", Json.object().put("cmd", "echo one")),
                        script(
                                "b",
                                "await tools.apply_patch(`*** Begin Patch\n*** Add File: b.txt\n+x\n*** End Patch`); await tools.exec_command({cmd: 'touch no'})"))
                .finish()
                .session();
        assertThat(imported("codex")).isEqualTo("3 new, 0 known");

        connect("codex");
        try (var _ = ServedConsole.on(home)) {
            rig.start(List.of("resume", session), script("c", "await tools.exec_command({cmd: 'echo live'})"))
                    .finish();
        }

        assertThat(imported("codex")).isEqualTo("0 new, 1 known");
        assertThat(calls())
                .hasSize(4)
                .startsWith(
                        session + " RUN:codex0 Bash echo one: pass unknown true imported",
                        session + " RUN:codex0 apply_patch b.txt: pass unknown true imported",
                        session + " RUN:codex0 Bash touch no: deny agent false imported");
        assertThat(calls().getLast())
                .startsWith(session + " RUN:codex0 Bash echo live")
                .endsWith("live");
    }

    private void awaitImported(String agent, String... endings) {
        await().atMost(Programs.PATIENCE).pollInterval(Duration.ofSeconds(1)).untilAsserted(() -> {
            countersign("import", agent, "--conversations");
            assertThat(calls()).map(call -> call.split(" ", 3)[2]).containsExactly(endings);
        });
    }

    private void connect(String agent) throws IOException {
        Programs.run(Programs.countersign(home, "connect", agent));
    }

    private String imported(String agent) throws IOException {
        JsonNode report = Json.parse(countersign("import", agent, "--conversations", "--json"));
        assertThat(report.path("damaged").asInt()).isZero();
        return report.path("calls") + " new, " + report.path("known") + " known";
    }

    private String countersign(String... args) throws IOException {
        return Programs.run(Programs.countersign(home, args));
    }

    private List<String> calls() {
        try (Database database = Database.existing(home.database())) {
            return new CallQueries(database)
                    .details(CallFilter.ALL)
                    .map(CallDetail::call)
                    .map(call -> "%s %s %s %s: %s %s %s %s"
                            .formatted(
                                    call.conversation().session(),
                                    call.title(),
                                    call.tool(),
                                    call.gist(),
                                    call.decision().key(),
                                    call.by().key(),
                                    call.ran(),
                                    call.imported() ? "imported" : "live"))
                    .toList()
                    .reversed();
        }
    }

    private static Call bash(String id, String command) {
        return new Call(id, "Bash", Json.object().put("command", command));
    }

    private static Call script(String id, String source) {
        return new Call(id, "exec", JsonNodeFactory.instance.stringNode(source));
    }
}

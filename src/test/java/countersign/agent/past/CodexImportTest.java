package countersign.agent.past;

import static org.assertj.core.api.Assertions.assertThat;

import countersign.history.calls.CallDetail;
import countersign.history.db.Visit;
import countersign.text.Json;
import countersign.text.Secrets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class CodexImportTest extends ImportFixture {
    private static final String SESSION = "01a2e1ae-eec4-70e0-9153-760bda7105dd";
    private static final String RAN =
            "Chunk ID: d2\nWall time: 0.1 seconds\nProcess exited with code 0\nOutput:\nrejected by user";
    private static final String BY_PERSON =
            "exec_command failed: CreateProcess { message: \"Rejected(\\\"rejected by user\\\")\" }";
    private static final String PATCH = "*** Begin Patch\n*** Add File: a.txt\n+x\n*** End Patch";

    private Instant clock = LONG_AGO;

    @Test
    void callsAreNamedAsTheHooksNameThem() throws IOException {
        write(
                SESSION,
                meta(SESSION)
                        + message("<environment_context>\n</environment_context>")
                        + message("Fix it")
                        + function("1", "exec_command", "{'cmd':'make','workdir':'web','yield_time_ms':9}")
                        + output("1", RAN)
                        + function("2", "shell_command", "{'command':'rm a'}")
                        + output("2", BY_PERSON)
                        + function("3", "shell", "{'command':['bash','-lc','rm b']}")
                        + output("3", "exec command rejected by user")
                        + custom("4", "apply_patch", PATCH)
                        + output(
                                "4",
                                "patch rejected: writing outside of the project; rejected by user approval settings")
                        + function("5", "write_stdin", "{'chars':'y'}")
                        + item(Json.object()
                                .put("type", "function_call")
                                .put("call_id", "6")
                                .put("namespace", "mcp__notes")
                                .put("name", "save")
                                .put("arguments", "{}")));

        assertThat(run("codex").damaged()).isZero();
        assertThat(endings())
                .containsExactly(
                        "make: pass unknown true",
                        "rm a: deny terminal false",
                        "rm b: deny terminal false",
                        "a.txt: deny agent false",
                        "{}: pass unknown null");
        assertThat(calls())
                .map(detail -> detail.call().tool())
                .containsExactly("Bash", "Bash", "Bash", "apply_patch", "mcp__notes__save");
        assertThat(calls().getFirst())
                .extracting(CallDetail::input, CallDetail::cwd)
                .containsExactly(Json.object().put("command", "make"), project + "/web");
        assertThat(calls().get(3).input()).isEqualTo(Json.object().put("command", PATCH));
        assertThat(conversation("codex", SESSION).title()).isEqualTo("Fix it");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '¦', quoteCharacter = '§', textBlock = """
            const r = await tools.exec_command({cmd: 'ls', max: 10, a: [true],}); text(r.output ?? '') ¦ ls true ¦ 0
            await Promise.all([tools.exec_command({"cmd": "a \\"b\\""}), tools.exec_command({cmd: `c\\x20\\u{64}`})]) ¦ a "b" true, c d true ¦ 0
            const cmd = 'a' + ' b'; await tools.exec_command({cmd}) ¦ a b true ¦ 0
            if (x) await tools.exec_command({cmd: 'a'}) ¦ a null ¦ 0
            try { await tools.exec_command({cmd: 'a'}) } catch {} ¦ a null ¦ 0
            /* tools.exec_command({cmd: 'a'}) */ text("tools.exec_command({cmd: 'b'})") ¦ §§ ¦ 0
            s.split(/['"]/); await tools.exec_command({cmd: 'a'}) ¦ a true ¦ 0
            await tools.exec_command({cmd: `a ${b}`}); await tools.exec_command({cmd: 'a' + b}) ¦ §§ ¦ 2
            const c = 'a'.repeat(2); await tools.exec_command({cmd: c}); tools.exec_command({...o, cmd: 'a'}) ¦ §§ ¦ 2
            await tools.exec_command({cmd: 'a ¦ §§ ¦ 1
            """)
    void aScriptsCallsAreImportedWhereTheyArePlain(String script, String expected, long unclear) throws IOException {
        write(SESSION, meta(SESSION) + custom("1", "exec", script) + output("1", "Script completed\nOutput:\n"));

        assertThat(run("codex").unclear()).isEqualTo(unclear);
        assertThat(calls().stream()
                        .map(detail ->
                                detail.call().gist() + " " + detail.call().ran())
                        .collect(Collectors.joining(", ")))
                .isEqualTo(expected);
    }

    @Test
    void aScriptStopsAtTheCallThatWasRefused() throws IOException {
        write(
                SESSION,
                meta(SESSION)
                        + custom(
                                "1",
                                "exec",
                                "await tools.exec_command({cmd:'a'}); await tools.exec_command({cmd:'b'}); await tools.exec_command({cmd:'c'})")
                        + line(
                                "event_msg",
                                json(
                                        "{'type':'item_completed','item':{'type':'CommandExecution','command':['/bin/bash','-lc','a'],'exit_code':0}}"))
                        + output("1", "Script failed\nOutput:\nScript error:\n" + BY_PERSON));

        run("codex");

        assertThat(endings()).containsExactly("a: pass unknown true", "b: deny terminal false", "c: pass unknown null");
    }

    @Test
    void aScriptsCallThatWasRecordedLiveIsNotDoubled() throws IOException {
        screen("codex", SESSION, "exec-1", "a");
        clock = calls().getLast().call().at().minusSeconds(3);
        write(
                SESSION,
                meta(SESSION)
                        + custom(
                                "1", "exec", "await tools.exec_command({cmd:'a'}); await tools.exec_command({cmd:'a'})")
                        + output("1", "Script completed"));

        assertThat(run("codex"))
                .extracting(ImportReport::calls, ImportReport::known)
                .containsExactly(1L, 1L);
    }

    @Test
    void titlesComeFromTheStateDatabaseAndSubagentsJoinTheirConversation() throws IOException {
        String shared =
                meta(SESSION) + message("Fix it") + function("1", "exec_command", "{'cmd':'a'}") + output("1", RAN);
        write(SESSION, shared);
        write(
                "sub",
                line(
                                "session_meta",
                                json("{'id':'sub','source':{'subagent':{'thread_spawn':{'parent_thread_id':'" + SESSION
                                                + "','agent_role':'worker'}}}}")
                                        .put("cwd", project.toString()))
                        + shared
                        + function("2", "exec_command", "{'cmd':'b'}"));
        Path state = Files.createFile(home.user().resolve(".codex/state_5.sqlite"));
        Visit.writing(state, "state", sql -> {
            sql.script("PRAGMA journal_mode = WAL; CREATE TABLE threads (id, title, name)");
            return sql.update("INSERT INTO threads VALUES (?, 'Fix it', 'Named with TOKEN=swordfish')", SESSION);
        });
        byte[] before = Files.readAllBytes(state);

        run("codex");

        assertThat(calls())
                .map(detail -> detail.call().gist() + " " + detail.subagent())
                .containsExactly("a null", "b worker");
        assertThat(calls()).map(detail -> detail.call().title()).containsOnly("Named with TOKEN=" + Secrets.MASK);
        assertThat(state).hasBinaryContent(before);
        assertThat(state.getParent().toFile().list()).containsExactlyInAnyOrder("sessions", "state_5.sqlite");
    }

    @Test
    void aDamagedFirstLineOrStateDatabaseCostsNoCall() throws IOException {
        write(
                SESSION,
                meta(SESSION).substring(9)
                        + message("<environment_context>")
                        + line("turn_context", Json.object().put("cwd", project.toString()))
                        + message("Fix it")
                        + function("1", "exec_command", "{'cmd':'a'}"));
        append(home.user().resolve(".codex/state_5.sqlite"), "not a database");

        assertThat(run("codex"))
                .extracting(ImportReport::calls, ImportReport::damaged)
                .containsExactly(1L, 1L);
        assertThat(conversation("codex", SESSION).title()).isEqualTo("Fix it");
    }

    private void write(String id, String lines) throws IOException {
        append(
                Files.createDirectories(home.user().resolve(".codex/sessions/2025/03/01"))
                        .resolve("rollout-2025-03-01T10-00-00-" + id + ".jsonl"),
                lines);
    }

    private String meta(String id) {
        return line(
                "session_meta",
                Json.object().put("id", id).put("cwd", project.toString()).put("source", "cli"));
    }

    private String message(String text) {
        return item(Json.object()
                .put("type", "message")
                .put("role", "user")
                .set("content", Json.array().add(Json.object().put("text", text))));
    }

    private String function(String id, String name, String arguments) {
        return item(Json.object()
                .put("type", "function_call")
                .put("call_id", id)
                .put("name", name)
                .put("arguments", Json.compact(json(arguments))));
    }

    private String custom(String id, String name, String input) {
        return item(Json.object()
                .put("type", "custom_tool_call")
                .put("call_id", id)
                .put("name", name)
                .put("input", input));
    }

    private String output(String id, String text) {
        return item(Json.object()
                .put("type", "function_call_output")
                .put("call_id", id)
                .put("output", text));
    }

    private String item(JsonNode payload) {
        return line("response_item", payload);
    }

    private String line(String type, JsonNode payload) {
        clock = clock.plusSeconds(1);
        return Json.compact(Json.object()
                        .put("timestamp", clock.toString())
                        .put("type", type)
                        .set("payload", payload)) + "\n";
    }

    private static ObjectNode json(String text) {
        return (ObjectNode) Json.parse(text.replace('\'', '"'));
    }
}

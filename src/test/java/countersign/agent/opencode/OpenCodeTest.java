package countersign.agent.opencode;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import countersign.agent.HookEvent;
import countersign.agent.OfflineHook;
import countersign.gate.Choice;
import countersign.gate.ConsoleFixture;
import countersign.gate.Request;
import countersign.gate.StoredRules;
import countersign.gate.board.Board;
import countersign.gate.board.Doing;
import countersign.text.Json;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.node.ObjectNode;

/** What the plug-in sends, against a real console. */
class OpenCodeTest extends ConsoleFixture {
    private static final OpenCode AGENT = new OpenCode();

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            bash               | {'command':'make deploy'}                        | deny
            bash               | {'command':'touch a','workdir':'vault'}          | deny
            bash               | {'command':'touch vault/a','dir_path':'src'}     | deny
            shell              | {'command':'touch vault/a','dir_path':'src'}     | deny
            shell              | {'command':'touch ../a','workdir':'vault/sub'}   | deny
            shell              | {'command':'touch ../a','workdir':'vault'}       | pass
            write              | {'filePath':'vault/a','content':''}              | deny
            write              | {'path':'~/../project/vault/a','content':''}     | deny
            write              | {'path':'a','content':''}                        | pass
            edit               | {'path':'sub/../vault/a','oldString':'a','newString':'b'} | deny
            patch              | {'patchText':'*** Begin Patch\\n*** Delete File: vault/a\\n*** End Patch'} | deny
            apply_patch        | {'patchText':'*** Begin Patch\\n*** Delete File: a\\n*** End Patch'} | pass
            webfetch           | {'url':'https://a.example/x'}                    | deny
            webfetch           | {'url':'https://b.example/x'}                    | pass
            my-notes_save_note | {}                                               | deny
            my_notes_save_note | {}                                               | deny
            my-notes_list      | {}                                               | pass
            db_prod_drop       | {}                                               | deny
            db_prod_list       | {}                                               | pass
            """)
    void refusalsMadeForOtherAgentsHoldWithAndWithoutTheConsole(String tool, String input, String decision)
            throws IOException {
        configure("""
                {'approvals':{'deny':[
                  {'type':'shell','matcher':'exact','pattern':'make deploy'},
                  {'type':'path','matcher':'subtree','pattern':'%s/vault'},
                  {'type':'tool','matcher':'exact','pattern':'WebFetch','host':'a.example'},
                  {'type':'tool','matcher':'exact','pattern':'mcp__my-notes__save_note'},
                  {'type':'mcpTool','matcher':'exact','server':'db','pattern':'prod_drop'}]}}""".formatted(project));
        ObjectNode payload = screening(tool, input);
        assertThat(fate(request(payload))).startsWith(decision);
        assertThat(OfflineHook.answer(AGENT, payload, new StoredRules(home, _ -> {}), false)
                        .path("decision")
                        .stringValue("pass"))
                .isEqualTo(decision);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            read      | {'filePath':'a'}                        | pass agent | pass agent
            grep      | {'pattern':'a','include':'*.js'}        | pass agent | pass agent
            glob      | {'pattern':'*.js'}                      | pass agent | pass agent
            bash      | {'command':'ls','workdir':'.'}          | pass agent | pass agent
            todowrite | {'todos':[]}                            | pass agent | pass agent
            write     | {'path':'a','content':''}               | pass agent | asked
            patch     | {'patchText':'*** Begin Patch\\n*** Add File: a\\n+a\\n*** End Patch'} | pass agent | asked
            shell     | {'command':'git push --force'}          | asked      | asked
            write     | {'path':'~/.config/opencode/AGENTS.md','content':''} | asked | asked
            """)
    void eachLevelHoldsItsOwnCalls(String tool, String input, String dangerous, String everything) throws IOException {
        Request request = request(screening(tool, input));
        assertThat(fate(request)).isEqualTo("pass agent");
        configure("{'hooks':{'reviewDangerous':[{'agent':'opencode'}]}}");
        assertThat(fate(request)).isEqualTo(dangerous);
        configure("{'hooks':{'reviewEverything':[{'agent':'opencode'}]}}");
        assertThat(fate(request)).isEqualTo(everything);
    }

    @ParameterizedTest
    @CsvSource({
        "notes.json, allow config",
        "opencode.json, asked",
        "web/opencode.jsonc, asked",
        ".opencode/plugins/a.js, asked",
        "~/.config/opencode/plugins/countersign.js, asked"
    })
    void noGrantEditsWhatSwitchesThePlugInOff(String file, String fate) throws IOException {
        configure("{'approvals':{'allow':[{'type':'tool','matcher':'exact','pattern':'write'}]}}");
        assertThat(fate(request(question("write", "{'path':'" + file + "','content':''}"))))
                .isEqualTo(fate);
    }

    @ParameterizedTest
    @CsvSource({"GET, allow config", "POST, asked"})
    void noGrantCoversAFetchWhoseBodyIsNotShown(String method, String fate) throws IOException {
        configure("{'approvals':{'allow':[{'type':'tool','matcher':'exact','pattern':'webfetch'}]}}");
        assertThat(fate(request(question("webfetch", "{'url':'https://a.example','method':'" + method + "'}"))))
                .isEqualTo(fate);
    }

    @Test
    void aTurnsGrantOutlastsASubagentsPromptButNotThePersons() {
        tell(payload("session.prompt").put("prompt", "Build it"));
        Request build = request(question("bash", "{'command':'make'}"));
        press(waiting(build), Choice.TURN);
        tell(payload("session.prompt").put("agent_id", "child"));
        assertThat(fate(build)).isEqualTo("allow turn");
        tell(payload("session.prompt"));
        assertThat(fate(build)).isEqualTo("asked");
    }

    @Test
    void theBoardFollowsATurn() {
        shows(payload("session.prompt"), Doing.WORKING);
        ObjectNode question = screening("question", "{'questions':[{'question':'Which one?'}]}");
        shows(question, Doing.QUESTION);
        assertThat(console.board().rows().getFirst().asks()).isEqualTo("Which one?");
        tell(payload("session.idle").put("agent_id", "child"));
        shows(question.put("hook_event_name", "tool.execute.after"), Doing.WORKING);
        shows(payload("session.execution.succeeded"), Doing.FINISHED);
        tell(payload("session.prompt"));
        tell(payload("session.error").put("error", "MessageAbortedError"));
        shows(payload("session.idle"), Doing.INTERRUPTED);
    }

    private void shows(ObjectNode news, Doing doing) {
        tell(news);
        await().until(
                        () -> console.board().rows().stream()
                                .map(Board.Row::doing)
                                .toList(),
                        List.of(doing)::equals);
    }

    private void tell(ObjectNode news) {
        ((HookEvent.News) AGENT.read(news)).tell(console.conversations());
    }

    private void configure(String config) throws IOException {
        write(home.config(), config.replace('\'', '"'));
        restart();
    }

    private static Request request(ObjectNode payload) {
        return ((HookEvent.Call) AGENT.read(payload)).request();
    }

    private ObjectNode question(String tool, String input) {
        return screening(tool, input).put("hook_event_name", "permission.asked");
    }

    private ObjectNode screening(String tool, String input) {
        ObjectNode payload =
                payload("tool.execute.before").put("tool_name", tool).put("tool_use_id", "call");
        payload.putArray("mcp_servers").add("my-notes").add("db").add("db_prod");
        return payload.set("tool_input", Json.parse(input.replace('\'', '"')));
    }

    private ObjectNode payload(String event) {
        return Json.object()
                .put("hook_event_name", event)
                .put("session_id", "main")
                .put("cwd", project.toString());
    }
}

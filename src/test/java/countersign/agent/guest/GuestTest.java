package countersign.agent.guest;

import static org.assertj.core.api.Assertions.assertThat;

import countersign.agent.HookAgent;
import countersign.agent.OfflineHook;
import countersign.agent.install.ConnectPlan;
import countersign.agent.known.Agents;
import countersign.gate.Answer;
import countersign.gate.Choice;
import countersign.gate.Request;
import countersign.gate.StoredRules;
import countersign.project.Home;
import countersign.project.config.Level;
import countersign.rig.Programs;
import countersign.rig.ServedConsole;
import countersign.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Other programs run the installed hook script. Copilot CLI's payloads are captured; the rest follow the makers' references. */
@Timeout(120)
class GuestTest {
    private static final Map<String, String> SHELL_CALLS = Map.of(
            "cursor", """
            {"hook_event_name":"preToolUse","cursor_version":"2.4","conversation_id":"c1","generation_id":"g1","cwd":"",
             "workspace_roots":["PROJECT"],"tool_name":"Shell","tool_input":{"command":"COMMAND"},"tool_use_id":"t1"}""",
            "vscode", """
            {"hook_event_name":"PreToolUse","timestamp":"2026-06-01T10:00:00.000Z","sessionId":"v1","cwd":"PROJECT",
             "tool_name":"run_in_terminal","tool_input":{"command":"COMMAND","explanation":"Try"},"tool_use_id":"t1"}""",
            "vscode without ids", """
            {"hook_event_name":"PreToolUse","timestamp":"2026-06-01T10:00:00.000Z",
             "tool_name":"run_in_terminal","tool_input":{"command":"COMMAND"},"tool_use_id":"t1"}""",
            "copilot", """
            {"hook_event_name":"PreToolUse","timestamp":"2027-01-02T16:55:59.856Z","session_id":"b1","cwd":"PROJECT",
             "tool_name":"Bash","tool_input":{"command":"COMMAND","description":"Try"}}""");

    private Home home;

    @BeforeEach
    void declare(@TempDir Path folder) throws IOException {
        home = Programs.homeIn(folder);
        home.create();
        Files.writeString(home.config(), """
                {"approvals":{"allow":[{"type":"shell","matcher":"exact","pattern":"touch granted"}],
                "escalate":[{"type":"shell","matcher":"exact","pattern":"touch held"}],
                "deny":[{"type":"shell","matcher":"exact","pattern":"touch refused"},
                        {"type":"effect","matcher":"exact","pattern":"write","path":"**/write.txt"},
                        {"type":"effect","matcher":"exact","pattern":"fetch","host":"a.example"},
                        {"type":"mcpTool","server":"notes","matcher":"glob","pattern":"*"}]}}""");
    }

    @ParameterizedTest
    @CsvSource({
        "cursor, claude, /permission, deny",
        "vscode, claude, /hookSpecificOutput/permissionDecision, ask",
        "vscode without ids, claude, /hookSpecificOutput/permissionDecision, ask",
        "copilot, claude, /hookSpecificOutput/permissionDecision, ask",
        "vscode, copilot, /hookSpecificOutput/permissionDecision, ask",
        "vscode without ids, copilot, /hookSpecificOutput/permissionDecision, ask"
    })
    void refusalsHoldAndNothingIsAllowed(String guest, String hook, String decision, String unattended)
            throws IOException {
        UnaryOperator<String> call = command -> SHELL_CALLS
                .get(guest)
                .replace("PROJECT", home.user().toString())
                .replace("COMMAND", command);
        try (var served = ServedConsole.on(home)) {
            served.console().levels().set(hook, Level.EVERYTHING);
            assertThat(reply(run(hook, call.apply("touch refused")))
                            .at(decision)
                            .asString())
                    .isEqualTo("deny");
            assertThat(reply(run(hook, call.apply("touch granted")))).isEmpty();
            assertThat(reply(run(hook, call.apply("touch other")))).isEmpty();
            Process held = run(hook, call.apply("touch held"));
            Request asked = served.answer(Answer.of(Choice.ONCE)).request();
            assertThat(asked.timeout()).isLessThan(Duration.ofSeconds(30));
            assertThat(guest).startsWith(asked.conversation().agent());
            assertThat(reply(held)).isEmpty();
        }
        assertThat(offline(hook, call.apply("touch refused")).at(decision).asString())
                .isEqualTo("deny");
        assertThat(offline(hook, call.apply("touch held")).at(decision).asString())
                .isEqualTo(unattended);
        assertThat(offline(hook, call.apply("touch granted"))).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "write.PreToolUse, deny",
        "mcp.PreToolUse, deny",
        "shell.PreToolUse, ''",
        "shell.PermissionRequest, ''",
        "SessionStart, ''",
        "UserPromptSubmit, ''"
    })
    void copilotCallsTheHookOfAProjectsClaudeSettings(String name, String expected) throws IOException {
        String payload =
                Files.readString(Path.of("src/test/resources/payloads/copilot/claude-settings." + name + ".json"));
        assertThat(offline("claude", payload)
                        .at("/hookSpecificOutput/permissionDecision")
                        .asString(""))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({
        "create_file, write.txt, deny",
        "create_file, other.txt, ''",
        "read_file, write.txt, ''",
        "manage_todo_list, x, ''"
    })
    void aRefusedFileBindsVsCodeAndStopsNothingElse(String tool, String file, String expected) {
        ObjectNode payload = Json.parse(SHELL_CALLS.get("vscode")).asObject();
        payload.put("cwd", home.user().toString())
                .put("tool_name", tool)
                .putObject("tool_input")
                .put("filePath", file);
        assertThat(offline("copilot", payload.toString())
                        .at("/hookSpecificOutput/permissionDecision")
                        .asString(""))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            multi_replace_string_in_file | {"replacements":[{"filePath":"a.txt"},{"filePath":"write.txt"}]} | deny
            multi_replace_string_in_file | {"replacements":[{"filePath":"a.txt"},{"filePath":"b.txt"}]}     | ''
            fetch_webpage                | {"urls":["https://b.example/","https://a.example/"],"query":"q"} | deny
            fetch_webpage                | {"urls":["https://b.example/"],"query":"q"}                      | ''
            """)
    void aRefusalBindsEachPlaceInAListOfVsCodes(String tool, String input, String expected) {
        ObjectNode payload = Json.parse(SHELL_CALLS.get("vscode")).asObject();
        payload.put("cwd", home.user().toString()).put("tool_name", tool).set("tool_input", Json.parse(input));
        assertThat(offline("copilot", payload.toString())
                        .at("/hookSpecificOutput/permissionDecision")
                        .asString(""))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({"touch here, deny", "touch kept.txt, deny", "touch other, ''"})
    void theWorkspacesRefusalsFollowCursorIntoAnotherFolder(String command, String expected) throws IOException {
        Path project = Files.createDirectories(home.user().resolve("project")).toRealPath();
        Path other = Files.createDirectories(home.user().resolve("other")).toRealPath();
        Files.writeString(Files.createDirectory(project.resolve(".countersign")).resolve("denylist.json"), """
                {"version":2,"grants":[
                {"entry":{"type":"shell","matcher":"exact","pattern":"touch here"},
                 "grantedAt":"2026-06-05T12:00:00.000Z","scope":"always"},
                {"entry":{"type":"effect","matcher":"exact","pattern":"write","path":"~/other/kept.txt"},
                 "grantedAt":"2026-06-05T12:00:00.000Z","scope":"always"}]}""");
        ObjectNode payload = Json.parse(SHELL_CALLS.get("cursor").replace("PROJECT", project.toString()))
                .asObject();
        payload.putObject("tool_input").put("command", command).put("working_directory", other.toString());
        assertThat(offline("claude", payload.toString()).path("permission").asString(""))
                .isEqualTo(expected);
    }

    private JsonNode offline(String hook, String payload) {
        JsonNode sent = hook.equals("copilot")
                ? Json.object().put("hook_event_name", "preToolUse").set("payload", Json.parse(payload))
                : Json.parse(payload);
        return OfflineHook.answer(Agents.named(hook), sent, new StoredRules(home, _ -> {}), false);
    }

    private Process run(String hook, String payload) throws IOException {
        HookAgent agent = Agents.named(hook);
        ConnectPlan.of(agent, home, List.of("false")).apply();
        String command = Json.parse(Files.readString(agent.settingsFile(home)))
                .at(hook.equals("copilot") ? "/hooks/preToolUse/0/bash" : "/hooks/PreToolUse/0/hooks/0/command")
                .asString();
        var shell = new ProcessBuilder("/bin/sh", "-c", command);
        shell.environment().put("HOME", home.user().toString());
        return Programs.start(shell, payload);
    }

    private static JsonNode reply(Process hook) throws IOException {
        Programs.Result result = Programs.finish(hook);
        assertThat(result.status()).isZero();
        return Json.parse(result.out());
    }

    @ParameterizedTest
    @CsvSource({"file_path, write.txt, Refused", "path, write.txt, Refused", "file_path, other.txt, ''"})
    void aRefusalOfWritesBindsCursorsDeleteTool(String field, String file, String expected) throws IOException {
        ObjectNode payload = Json.parse(
                        SHELL_CALLS.get("cursor").replace("PROJECT", home.user().toString()))
                .asObject()
                .put("tool_name", "Delete");
        payload.putObject("tool_input").put(field, home.user().resolve(file).toString());
        assertThat(offline("claude", payload.toString())
                        .path("user_message")
                        .asString("")
                        .replaceFirst(" .*", ""))
                .isEqualTo(expected);
    }
}

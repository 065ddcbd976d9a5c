package countersign.agent.copilot;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import countersign.advice.Proposals;
import countersign.agent.HookAgent;
import countersign.agent.OfflineHook;
import countersign.agent.health.Doctor;
import countersign.agent.install.ConnectPlan;
import countersign.agent.install.Installation;
import countersign.agent.known.Agents;
import countersign.call.ConversationId;
import countersign.call.ToolCall;
import countersign.gate.Answer;
import countersign.gate.Choice;
import countersign.gate.Pending;
import countersign.gate.Request;
import countersign.gate.StoredRules;
import countersign.gate.Turn;
import countersign.gate.board.Board;
import countersign.gate.board.Doing;
import countersign.project.Home;
import countersign.project.config.Level;
import countersign.rig.Programs;
import countersign.rig.ServedConsole;
import countersign.server.SocketClient;
import countersign.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Copilot CLI's captured payloads, wrapped as its hook script wraps them, through the socket. */
@Timeout(60)
class CopilotCliTest {
    private static final Path PAYLOADS = Path.of("src/test/resources/payloads/copilot");
    private static final HookAgent COPILOT = Agents.named("copilot");
    private static final String SESSION = "0d00f1fc-c0ff-483c-9ea2-c64becc61eea";

    private Path root;
    private Path project;
    private Home home;
    private ServedConsole served;
    private SocketClient client;
    private String commandLine = "/usr/bin/copilot\0";

    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        root = folder.toRealPath();
        project = Files.createDirectories(root.resolve("project/.git")).getParent();
        home = Programs.homeIn(root.resolve("user"));
        ConnectPlan.of(COPILOT, home, List.of("countersign")).apply();
        served = ServedConsole.on(home);
        client = served.connect();
    }

    @AfterEach
    void stop() throws IOException {
        client.close();
        served.close();
    }

    @Test
    void aCommandIsAskedWhereEscCanEndItAndMakesOneRecord() throws IOException {
        assertThat(fate("shell.preToolUse")).isEqualTo("none");
        assertThat(answered(captured("shell.permissionRequest"), Answer.of(Choice.ONCE)))
                .isEqualTo(Json.parse("{\"behavior\":\"allow\"}"));
        fate("shell.postToolUse");
        assertThat(served.record()).containsExactly("allow human true");
    }

    @Test
    void whatItRunsUnaskedIsNotAskedHere() throws IOException {
        List<String> asked = new ArrayList<>();
        for (String command : Files.readAllLines(PAYLOADS.resolve("run-unasked.txt"))) {
            if (!shell(command).equals("none")) {
                asked.add(command);
            }
        }
        assertThat(asked).isEmpty();
        for (String name :
                List.of("read.preToolUse", "mcp.preToolUse", "mcp.permissionRequest", "subagent-spawn.preToolUse")) {
            assertThat(fate(name)).as(name).isEqualTo("none");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '^', textBlock = """
            touch a            |                                         | asked | allow
            jq . a             |                                         | none  | allow
            touch a            | --deny-tool;shell(mkdir)                | asked | allow
            git commit         | --deny-tool=shell(git push)             | asked | allow
            mkdir a            | --deny-tool;shell(mkdir)                | none  | none
            mkdir a            | --deny-tool;write(x);shell(mkdir:*);-s  | none  | none
            mkdir a            | --deny-tool=shell(a --b), shell(mkdir)  | none  | none
            true && m'k'dir a  | --deny-tool;shell(mkdir)                | none  | none
            touch a            | --deny-tool;shell                       | none  | none
            touch a            | --deny-tool;shell(odd (rule))           | none  | none
            curl -O https://a.example/x | --deny-url;https://*.example   | none  | none
            touch ../outside   |                                         | none  | none
            mytool /etc/hosts  |                                         | none  | none
            touch a            | --acp                                   | none  | none
            touch a            | --headless                              | none  | none
            touch a            | --allow-tool;shell(touch)               | none  | allow
            touch a            | --yolo                                  | none  | allow
            """)
    void anAllowIsSentOnlyWhereItOverrulesNothing(String command, String options, String plain, String granted)
            throws IOException {
        commandLine += options == null ? "" : options.replace(';', '\0') + "\0";
        assertThat(shell(command)).isEqualTo(plain);
        declare("allow", "{\"type\":\"tool\",\"matcher\":\"exact\",\"pattern\":\"bash\"}");
        assertThat(shell(command)).isEqualTo(granted);
    }

    @ParameterizedTest
    @CsvSource({
        "write.preToolUse, write(write.txt), none",
        "write-relative.preToolUse, write(*.txt), none",
        "patch.preToolUse, write(/elsewhere/second.txt), none",
        "edit.preToolUse, write, none",
        "edit.preToolUse, write(.env), allow",
        "patch.preToolUse, shell, allow",
        "mcp.preToolUse, notes, none",
        "mcp.preToolUse, notes(save_note), none",
        "mcp.preToolUse, notes(delete), allow"
    })
    void soItIsForFilesAndMcpTools(String name, String denied, String expected) throws IOException {
        commandLine += "--deny-tool\0" + denied + "\0";
        declare("allow", """
                {"type":"path","matcher":"subtree","pattern":"%s"},
                {"type":"mcpTool","server":"notes","matcher":"glob","pattern":"*"}""".formatted(project));
        assertThat(fate(name)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            user/.copilot/settings.json           | {"deniedUrls":["a.example"]}
            project/.github/copilot/settings.json | {"deniedUrls":["a.example"]}
            user/.copilot/settings.json           | {"deniedUrls":
            user/.copilot/hooks/mine.json         | {"hooks":{"permissionRequest":[{"bash":"check"}]}}
            project/.claude/settings.json         | {"hooks":{"PermissionRequest":[{"hooks":[]}]}}
            """)
    void itsSettingsCanRuleOutAnAllow(String file, String text) throws IOException {
        declare("allow", "{\"type\":\"tool\",\"matcher\":\"exact\",\"pattern\":\"bash\"}");
        assertThat(shell("curl https://a.example")).isEqualTo("allow");
        write(file, text);
        assertThat(shell("curl https://a.example")).isEqualTo("none");
    }

    @Test
    void withoutAnExactCommandLineOnlyOneWithNoDenialIsTrusted() throws IOException {
        for (String line : List.of("", "code\0", "copilot --deny-tool shell(git push)\n")) {
            commandLine = line;
            assertThat(shell("touch a")).as(line).isEqualTo("none");
        }
        commandLine = "copilot -i hello\n";
        assertThat(shell("touch a")).isEqualTo("asked");
    }

    @Test
    void whatWasAllowedInItsTerminalIsNotAskedHere() throws IOException {
        write("user/.copilot/permissions-config.json", """
                {"locations":{"%s":{"tool_approvals":[{"kind":"commands","commandIdentifiers":["touch"]}]}}}""".formatted(project));
        assertThat(shell("touch a")).isEqualTo("none");
        assertThat(shell("mkdir a")).isEqualTo("asked");
        write("user/.copilot/session-state/" + SESSION + "/events.jsonl", """
                {"type":"session.permissions_changed","data":{"allowAllPermissions":true,"allowAllPermissionMode":"on"}}""");
        assertThat(shell("mkdir a")).isEqualTo("none");
    }

    @Test
    void anEditIsSentInItsOwnFieldsAndCannotSlipPastItsDenial() throws IOException {
        commandLine += "--deny-tool\0write(.env)\0";
        for (String path : List.of("b.txt", ".env")) {
            JsonNode reply = answered(
                    captured("write.preToolUse"),
                    new Answer(
                            Choice.ONCE,
                            List.of(),
                            "",
                            Json.object().put("path", path).put("content", "x")));
            assertThat(reply.path("modifiedArgs"))
                    .isEqualTo(Json.object().put("path", path).put("file_text", "x"));
            assertThat(reply.has("permissionDecision")).isEqualTo(path.equals("b.txt"));
        }
    }

    @Test
    void aYesToAHeldCallLeavesItsDenialInForceAndTheCardSaysSo() throws IOException {
        commandLine += "--deny-tool\0shell(touch)\0";
        served.console().levels().set("copilot", Level.EVERYTHING);
        send(captured("shell.preToolUse"));
        assertThat(served.answer(Answer.of(Choice.ONCE)).call().cautions()).hasSize(1);
        assertThat(client.receive().json()).isEmpty();
        assertThat(fate("shell.permissionRequest")).isEqualTo("none");
    }

    @ParameterizedTest
    @CsvSource({
        "FOLLOW, none, none, none",
        "DANGEROUS, none, none, asked",
        "EVERYTHING, none, asked, asked",
    })
    void levelsHoldCallsThatItWouldRun(Level level, String reads, String writes, String publishes) throws IOException {
        commandLine += "--allow-all\0";
        served.console().levels().set("copilot", level);
        assertThat(List.of(shell("ls"), shell("touch a"), shell("git push --force")))
                .containsExactly(reads, writes, publishes);
        String plan = root + "/user/.copilot/session-state/" + SESSION + "/plan.md";
        assertThat(fate(call("create", Json.object().put("path", plan).put("file_text", "x"))))
                .isEqualTo("none");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            shell.preToolUse          | {"type":"shell","matcher":"prefix","pattern":"touch"}
            subagent-shell.preToolUse | {"type":"tool","matcher":"exact","pattern":"Bash"}
            write.preToolUse          | {"type":"tool","matcher":"exact","pattern":"Write"}
            edit.preToolUse           | {"type":"tool","matcher":"exact","pattern":"Edit"}
            read.preToolUse           | {"type":"tool","matcher":"exact","pattern":"Read"}
            write-relative.preToolUse | {"type":"effect","matcher":"exact","pattern":"write","path":"**/rel.txt"}
            patch.preToolUse          | {"type":"effect","matcher":"exact","pattern":"write","path":"**/second.txt"}
            mcp.preToolUse            | {"type":"tool","matcher":"exact","pattern":"mcp__notes__save_note"}
            mcp.preToolUse            | {"type":"mcpTool","server":"notes","matcher":"glob","pattern":"*"}
            """)
    void otherAgentsRefusalsBindItWithTheConsoleOrWithout(String name, String entry) throws IOException {
        declare("deny", entry);
        assertThat(fate(name)).isEqualTo("deny");
        assertThat(decision(OfflineHook.answer(COPILOT, captured(name), new StoredRules(home, _ -> {}), false)))
                .isEqualTo("deny");
    }

    @Test
    void theVeryWriteThatClaudeCodeWasRefusedIsRefused() throws IOException {
        var write = new ToolCall(
                "Write", Json.object().put("file_path", project + "/rel.txt").put("content", "hello\n"));
        var _ = served.console()
                .gate()
                .submit(Request.of(
                        new ConversationId("claude", "one"), Turn.UNKNOWN, project, write, Duration.ofMinutes(1)));
        Pending card = served.awaitWaiting(1).getFirst();
        served.answer(Answer.of(Choice.DENY_ALWAYS, Proposals.exact(card.subject())));
        assertThat(fate("write-relative.preToolUse")).isEqualTo("deny");
    }

    @Test
    void aServerThatIsNotCertainIsRefusedInEveryReadingAndGrantedInNone() throws IOException {
        ObjectNode call = call("notes-private-save", Json.object());
        declare("allow", "{\"type\":\"mcpTool\",\"server\":\"notes\",\"matcher\":\"glob\",\"pattern\":\"*\"}");
        assertThat(fate(call)).isEqualTo("none");
        declare(
                "deny",
                "{\"type\":\"mcpTool\",\"server\":\"notes-private\",\"matcher\":\"exact\",\"pattern\":\"save\"}");
        assertThat(fate(call)).isEqualTo("deny");
    }

    @Test
    void grantsFollowTurnsSubagentsAndResumesButNoFork() throws IOException {
        fate("sessionStart.new");
        fate("userPromptSubmitted");
        Pending card = grant("subagent-shell.permissionRequest", Choice.TURN);
        assertThat(card.request().subagent()).isEqualTo("general-purpose");
        fate("userPromptSubmitted.subagent");
        assertThat(fate("subagent-shell.preToolUse")).isEqualTo("allow");
        ObjectNode nested = captured("subagent-shell.preToolUse");
        ObjectNode inner = nested.withObjectProperty("payload");
        inner.set("parentAgentId", inner.get("agentId")).put("agentId", "inner").put("sessionId", "inner");
        assertThat(fate(nested)).isEqualTo("allow");
        fate("userPromptSubmitted");
        assertThat(shell("touch child.txt")).isEqualTo("asked");

        grant("shell.permissionRequest", Choice.SESSION);
        fate("sessionEnd.complete");
        fate("sessionStart.resume");
        assertThat(shell("touch shell.txt")).isEqualTo("allow");
        fate("sessionStart.fork");
        ObjectNode forked = captured("shell.permissionRequest");
        forked.withObjectProperty("payload")
                .set("sessionId", captured("sessionStart.fork").at("/payload/sessionId"));
        assertThat(fate(forked)).isEqualTo("asked");
    }

    @Test
    void theBoardFollowsIt() throws IOException {
        fate("userPromptSubmitted");
        awaitDoing(Doing.WORKING);
        ObjectNode prompt = captured("notification.permission_prompt");
        prompt.withObjectProperty("payload").put("sessionId", SESSION);
        fate(prompt);
        awaitDoing(Doing.PROMPT);
        fate("shell.postToolUse");
        fate("agentStop.subagent");
        awaitDoing(Doing.WORKING);
        fate(call("ask_user", Json.object().put("message", "Which one?")));
        awaitDoing(Doing.QUESTION);
        fate("agentStop");
        awaitDoing(Doing.FINISHED);
    }

    @ParameterizedTest
    @CsvSource({
        "user/.copilot/hooks/countersign.json, asked",
        "user/.copilot/settings.json, asked",
        "project/.github/copilot/settings.json, asked",
        "project/.github/copilot/settings.local.json, asked",
        "project/.github/README.md, allow"
    })
    void noGrantCoversWhatSwitchesItsHooksOff(String file, String expected) throws IOException {
        declare("allow", "{\"type\":\"tool\",\"matcher\":\"exact\",\"pattern\":\"bash\"}");
        assertThat(shell("echo x > " + root.resolve(file))).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({
        "ls .github/*, allow",
        "cat .github/*/*.yml, allow",
        "grep -n uses .github/*/ci.yml, allow",
        "rm -r .github/*, asked",
        "rm -r .github, asked",
        "rm .github/*/*, asked",
        "rm -r .github/copilot, asked",
        "mv new .github/copilot, asked",
        "cp -r new .github/copilot, asked",
        "cp settings.json .github/copilot/, asked",
        "cp new/* .github/copilot/, asked",
        "ln -s ../new .github/copilot, asked",
        "tar -xf new.tar -C .github/copilot, asked",
        "cd .github/copilot && touch settings.json, asked",
        "./edit .github/copilot, asked",
        "./edit .github/*/settings.json, asked"
    })
    void ofAProjectsGithubFolderOnlyItsSettingsAreGuarded(String command, String expected) throws IOException {
        write("project/.github/copilot/settings.json", "{}");
        declare("allow", "{\"type\":\"tool\",\"matcher\":\"exact\",\"pattern\":\"bash\"}");
        assertThat(shell(command)).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "user/.copilot/settings.json",
                "project/.github/copilot/settings.json",
                "project/.claude/settings.json"
            })
    void theDoctorFindsHooksSwitchedOff(String file) throws IOException {
        assertThat(COPILOT.obstacles(home, List.of(), List.of(project))).isEmpty();
        write(file, "{\"disableAllHooks\": true}");
        assertThat(new Doctor(home, null).examine(COPILOT, List.of(project)).problems())
                .anyMatch(problem -> problem.what().contains(root.resolve(file).toString()));
    }

    @Test
    void disconnectingDeletesItsFile() throws IOException {
        assertThat(Installation.of(COPILOT, home).launcher()).containsExactly("countersign");
        ConnectPlan.removal(COPILOT, home).apply();
        assertThat(COPILOT.settingsFile(home)).doesNotExist();
    }

    @Test
    void aPayloadThatCannotBeReadIsRefusedWithTheCause() throws IOException {
        assertThat(client.post(
                                "/v1/hooks/copilot?event=preToolUse",
                                call("bash", Json.array()).toString())
                        .json()
                        .path("permissionDecisionReason")
                        .asString())
                .contains("arguments must be an object");
    }

    private void awaitDoing(Doing doing) {
        await().until(
                        () -> served.console().board().rows().stream()
                                .map(Board.Row::doing)
                                .toList(),
                        List.of(doing)::equals);
    }

    private Pending grant(String name, Choice choice) throws IOException {
        send(captured(name));
        Pending card = served.awaitWaiting(1).getFirst();
        served.answer(Answer.of(choice, Proposals.exact(card.subject())));
        client.receive();
        return card;
    }

    /** Plays both events as Copilot CLI does: the second follows only no opinion. */
    private String shell(String command) throws IOException {
        ObjectNode input = Json.object().put("command", command);
        String screened =
                fate(call("bash", input.deepCopy().put("description", "Try").put("initial_wait", 30)));
        ObjectNode request = captured("shell.permissionRequest");
        request.withObjectProperty("payload").set("toolInput", input);
        return screened.equals("none") ? fate(request) : screened;
    }

    private ObjectNode call(String tool, JsonNode arguments) throws IOException {
        ObjectNode call = captured("shell.preToolUse");
        call.withObjectProperty("payload").put("toolName", tool).set("toolArgs", arguments);
        return call;
    }

    private String fate(String name) throws IOException {
        return fate(captured(name));
    }

    /** "asked", "none", or the decision. */
    private String fate(ObjectNode payload) throws IOException {
        send(payload);
        var reply = new FutureTask<>(() -> client.receive().json());
        Thread.startVirtualThread(reply);
        await().pollInterval(Duration.ofMillis(2))
                .atMost(Programs.PATIENCE)
                .until(() -> reply.isDone() || served.console().waiting().count() > 0);
        if (reply.isDone()) {
            return decision(reply.resultNow());
        }
        served.answer(Answer.of(Choice.DENY));
        await().pollInterval(Duration.ofMillis(2)).until(reply::isDone);
        return "asked";
    }

    private static String decision(JsonNode reply) {
        return reply.path("permissionDecision").asString(reply.path("behavior").asString("none"));
    }

    private JsonNode answered(ObjectNode payload, Answer answer) throws IOException {
        send(payload);
        served.answer(answer);
        return client.receive().json();
    }

    private void send(ObjectNode payload) throws IOException {
        client.send("POST", "/v1/hooks/copilot", payload.toString());
    }

    private ObjectNode captured(String name) throws IOException {
        String[] parts = name.split("\\.", 0);
        String launch = String.join("\0", root + "/user/.copilot", root + "/tmp", "", commandLine);
        return Json.object()
                .put(
                        "hook_event_name",
                        parts[parts[parts.length - 1].matches("p(re|ost)ToolUse|permissionRequest") ? 1 : 0])
                .put("launch", Base64.getEncoder().encodeToString(launch.getBytes(UTF_8)))
                .set(
                        "payload",
                        Json.parse(Files.readString(PAYLOADS.resolve(name + ".json"))
                                .replace("/home/dev", root.toString())));
    }

    private void declare(String side, String entries) throws IOException {
        Files.writeString(home.config(), "{\"approvals\":{\"" + side + "\":[" + entries + "]}}");
    }

    private void write(String file, String text) throws IOException {
        Files.createDirectories(root.resolve(file).getParent());
        Files.writeString(root.resolve(file), text);
    }
}

package countersign.agent.gemini;

import countersign.agent.Abilities;
import countersign.agent.EntryAgent;
import countersign.agent.HookEvent;
import countersign.agent.HookPayload;
import countersign.agent.InstalledHook;
import countersign.agent.Problem;
import countersign.agent.rules.RuleReader;
import countersign.call.AgentSettings;
import countersign.call.McpTool;
import countersign.call.Outcome;
import countersign.call.Tool;
import countersign.call.ToolCall;
import countersign.call.TurnMark;
import countersign.gate.Request;
import countersign.gate.Request.Trait;
import countersign.gate.board.Doing;
import countersign.project.Home;
import countersign.text.Json;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Gemini CLI's one hook can stop or edit a call, but not approve it: its own rules and prompt come after. Nothing is
 * handed back, since its "ask" hangs without a terminal and no payload says whether there is one.
 */
public final class GeminiCli implements EntryAgent {

    public static final AgentSettings SETTINGS = new AgentSettings(
            ".gemini",
            "GEMINI_CLI_HOME",
            ".gemini",
            List.of("settings.json"),
            List.of("hooks", "skills", "commands", "agents", "policies", "extensions", "system.md", "*.json"),
            List.of("oauth_creds.json", "mcp-oauth-tokens.json"));
    private static final String SCREEN = "BeforeTool";

    /** Tools that keep or show the agent's own notes, or are a dialog in its terminal. */
    private static final Set<String> UNREVIEWED = Set.of(
            "get_internal_docs",
            "list_mcp_resources",
            "write_todos",
            "update_topic",
            "complete_task",
            "tracker_create_task",
            "tracker_update_task",
            "tracker_get_task",
            "tracker_list_tasks",
            "tracker_add_dependency",
            "tracker_visualize",
            "ask_user",
            "enter_plan_mode",
            "exit_plan_mode");

    @Override
    public String name() {
        return "gemini";
    }

    @Override
    public String title() {
        return "Gemini CLI";
    }

    @Override
    public List<Tool> tools() {
        return GeminiTools.ALL;
    }

    @Override
    public Optional<AgentSettings> settings() {
        return Optional.of(SETTINGS);
    }

    @Override
    public String nameOf(McpTool tool) {
        return "mcp_" + tool.server() + "_" + tool.tool();
    }

    @Override
    public HookEvent read(JsonNode json) {
        var payload = new HookPayload(this, json);
        return switch (payload.event()) {
            case SCREEN -> screen(payload);
            case "SessionStart" -> payload.sessionStarted();
            case "BeforeAgent" -> nextTurn(payload);
            case "AfterAgent" -> payload.turnFinished();
            case "SessionEnd" -> payload.sessionEnded();
            case "AfterTool" -> payload.callFinished(call(payload));
            case "Notification" ->
                "ToolPermission".equals(payload.text("notification_type")) ? prompted(payload) : HookEvent.IGNORED;
            default -> HookEvent.IGNORED;
        };
    }

    @Override
    public JsonNode reply(Request.Stage stage, Outcome outcome) {
        ObjectNode reply = Json.object();
        JsonNode edited = outcome.editedInput();
        if (edited != null) {
            reply.putObject("hookSpecificOutput").put("hookEventName", SCREEN).set("tool_input", edited);
        }
        return switch (outcome.decision()) {
            case ALLOW, PASS -> reply;
            case DENY, HAND_BACK -> reply.put("decision", "deny").put("reason", outcome.reason());
        };
    }

    @Override
    public Map<Request.Stage, String> callEvents() {
        return Map.of(Request.Stage.SCREEN, SCREEN);
    }

    @Override
    public List<String> newsEvents() {
        return List.of("Notification", "AfterTool", "SessionStart", "BeforeAgent", "AfterAgent", "SessionEnd");
    }

    @Override
    public List<String> boardEvents() {
        return List.of("AfterAgent");
    }

    @Override
    public List<String> followUpEvents() {
        return List.of("Notification", "AfterTool");
    }

    @Override
    public Abilities abilities() {
        return new Abilities(
                List.of(Abilities.OBEYS_REFUSALS, "Wait for you on calls that a rule or its level holds"),
                List.of(
                        "Take an approval from here: its own prompt still follows",
                        "Run hooks in a folder that it does not trust, or in ACP mode"));
    }

    @Override
    public List<Problem> obstacles(Home home, List<InstalledHook> hooks, List<Path> folders) {
        return GeminiObstacles.find(home, hooks, folders);
    }

    @Override
    public String afterConnecting() {
        return EntryAgent.super.afterConnecting() + " It runs hooks only in folders that it trusts.";
    }

    @Override
    public boolean allowsComments() {
        return true;
    }

    @Override
    public Optional<RuleReader> ruleReader() {
        return Optional.of(new GeminiRules());
    }

    @Override
    public Path settingsFile(Home home) {
        return home.folderOf(SETTINGS).resolve("settings.json");
    }

    /** Only status 2 with some text blocks a call. The shell that sees to it hides the agent from the script. */
    @Override
    public ObjectNode handler(String command, Duration timeout, boolean blocking) {
        String guarded = "(export COUNTERSIGN_AGENT_PID=$PPID; " + command
                + ") || { echo 'The Countersign hook failed, so the call was not run.' >&2; exit 2; }";
        return Json.object()
                .put("type", "command")
                .put("name", "countersign")
                .put("command", blocking ? guarded : command)
                .put("timeout", Math.toIntExact(timeout.toMillis()));
    }

    /** Esc sends no event, and Gemini CLI takes no new prompt until the hook has ended. */
    @Override
    public Optional<String> interruptionMark() {
        return Optional.of("\"type\":\"info\",\"content\":\"Request cancelled.\"");
    }

    @Override
    public TurnMark turnMark(JsonNode line) {
        return switch (line.path("type").stringValue("")) {
            case "info" ->
                line.path("content").stringValue("").equals("Request cancelled.")
                        ? TurnMark.INTERRUPTED
                        : TurnMark.NONE;
            // The cancelled call may be written after the mark, so only a prompt shows that work has begun again.
            case "user" -> line.at("/content/0").has("text") ? TurnMark.GOES_ON : TurnMark.NONE;
            default -> TurnMark.NONE;
        };
    }

    private static HookEvent screen(HookPayload payload) {
        ToolCall call = call(payload);
        Set<Trait> traits = EnumSet.of(Trait.EDITABLE);
        if (call.mcp() != null || !UNREVIEWED.contains(call.name())) {
            traits.add(Trait.REVIEWABLE);
        } else if (call.name().equals("ask_user")) {
            traits.add(Trait.QUESTION);
        } else if (call.name().equals("exit_plan_mode")) {
            traits.add(Trait.PLAN);
        }
        return payload.ask(call, null, Request.Stage.SCREEN, traits);
    }

    /** The name of an MCP tool does not say where its server's name ends. */
    private static ToolCall call(HookPayload payload) {
        ToolCall call = payload.call();
        if (!payload.json().hasNonNull("mcp_context")) {
            return call;
        }
        JsonNode context = payload.json().path("mcp_context");
        var tool = new McpTool(Json.text(context, "server_name"), Json.text(context, "tool_name"));
        return new ToolCall(call.name(), call.input(), tool, null);
    }

    /** The notice of its own prompt does not name the call, but describes it. */
    private static HookEvent.News prompted(HookPayload payload) {
        JsonNode details = payload.json().path("details");
        BiPredicate<String, String> fits =
                (tool, gist) -> switch (details.path("type").stringValue("")) {
                    case "exec" ->
                        tool.equals("run_shell_command")
                                && details.path("command").stringValue("").startsWith(gist.strip());
                    case "edit" ->
                        Set.of("write_file", "replace").contains(tool)
                                && gist.endsWith(details.path("fileName").stringValue(""));
                    case "mcp" ->
                        tool.startsWith("mcp_")
                                && tool.endsWith(details.path("toolName").stringValue(""));
                    case "info" -> tool.equals("web_fetch") && details.has("urls");
                    default -> false;
                };
        return all -> {
            all.runs().prompted(payload.conversation(), fits);
            payload.waitsInTerminal(Doing.PROMPT, details.path("title").stringValue(null))
                    .tell(all);
            all.promptIsFor(payload.conversation(), details.path("command").stringValue(""));
        };
    }

    /** A call that still waits at the next prompt has been given up. */
    private static HookEvent.News nextTurn(HookPayload payload) {
        return all -> {
            payload.interrupted().tell(all);
            payload.turnStarted(null, payload.text("prompt")).tell(all);
        };
    }
}

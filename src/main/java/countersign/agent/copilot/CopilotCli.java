package countersign.agent.copilot;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import countersign.agent.Abilities;
import countersign.agent.HookEvent;
import countersign.agent.InstalledHook;
import countersign.agent.OwnFileAgent;
import countersign.agent.Problem;
import countersign.agent.guest.Guest;
import countersign.call.AgentSettings;
import countersign.call.ConversationId;
import countersign.call.McpTool;
import countersign.call.Outcome;
import countersign.call.Tool;
import countersign.call.ToolCall;
import countersign.call.TurnMark;
import countersign.gate.Request;
import countersign.gate.Request.Stage;
import countersign.gate.Request.Trait;
import countersign.gate.Turn;
import countersign.gate.board.Doing;
import countersign.gate.board.TerminalWait;
import countersign.project.Home;
import countersign.text.BadInput;
import countersign.text.Json;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Copilot CLI calls its hooks before its own rules, and an allow skips those. So no event says that it would have
 * prompted, and an allow could run what the user has denied. {@link Prediction} stands in for both.
 */
public final class CopilotCli implements OwnFileAgent {
    static final AgentSettings SETTINGS = new AgentSettings(
            ".copilot",
            "COPILOT_HOME",
            "",
            List.of("settings.json", "config.json", "hooks"),
            List.of("skills", "agents", "extensions", "installed-plugins", "copilot-instructions.md", "*.json"),
            List.of("config.json", "mcp-oauth-config"));

    static final String HOOK_FILE = "hooks/countersign.json";

    private static final String SCREEN = "preToolUse";
    private static final String DECIDE = "permissionRequest";
    private static final String PROMPT = "userPromptSubmitted";
    private static final String RAN = "postToolUse";
    private static final String NOTICE = "notification";

    private static final Duration NEWS_TIMEOUT = Duration.ofSeconds(10);

    private static final String RULES_FOLLOW =
            "Copilot CLI's own rules may stop this call, so they and its own prompt follow your yes.";

    private final Subagents subagents = new Subagents();
    private final PermissionModes modes = new PermissionModes();

    @Override
    public String name() {
        return "copilot";
    }

    @Override
    public String title() {
        return "Copilot CLI";
    }

    @Override
    public List<Tool> tools() {
        return CopilotTools.ALL;
    }

    @Override
    public Optional<AgentSettings> settings() {
        return Optional.of(SETTINGS);
    }

    @Override
    public Map<String, List<String>> guardedInProjects() {
        return Map.of(".github", List.of("copilot/settings.json", "copilot/settings.local.json"));
    }

    @Override
    public String nameOf(McpTool tool) {
        return tool.server() + "-" + tool.tool();
    }

    @Override
    public Path settingsFile(Home home) {
        return home.folderOf(SETTINGS).resolve(HOOK_FILE);
    }

    @Override
    public String fileText(UnaryOperator<String> command) {
        ObjectNode file = Json.object().put("version", 1);
        ObjectNode hooks = file.putObject("hooks");
        for (String event :
                Stream.concat(Stream.of(SCREEN, DECIDE), newsEvents().stream()).toList()) {
            Duration timeout = stageOf(event).isPresent() ? HOOK_TIMEOUT : NEWS_TIMEOUT;
            hooks.putArray(event)
                    .addObject()
                    .put("type", "command")
                    .put("bash", command.apply(event))
                    .put("timeoutSec", timeout.toSeconds());
        }
        return Json.pretty(file).stripTrailing() + "\n";
    }

    /** Its payloads name neither their event nor the rules that it was started with, so the script wraps them. */
    @Override
    public String payloadReader() {
        return """
                printf '{"hook_event_name":"%%s","launch":"' "$event"
                    case $event in %s | %s | %s) %s ;; esac
                    printf '","payload":' && cat && printf '}'""".formatted(SCREEN, DECIDE, PROMPT, Launch.PRINTER);
    }

    @Override
    public Map<Stage, String> callEvents() {
        return Map.of(Stage.SCREEN, SCREEN, Stage.DECIDE, DECIDE);
    }

    @Override
    public List<String> newsEvents() {
        return List.of(RAN, NOTICE, "sessionStart", PROMPT, "agentStop", "sessionEnd");
    }

    @Override
    public List<String> followUpEvents() {
        return List.of(RAN, NOTICE);
    }

    /** Esc sends no event. */
    @Override
    public TurnMark turnMark(JsonNode line) {
        return switch (line.has("agentId") ? "" : line.path("type").stringValue("")) {
            case "abort" -> TurnMark.INTERRUPTED;
            case "user.message", "assistant.turn_start" -> TurnMark.GOES_ON;
            default -> TurnMark.NONE;
        };
    }

    @Override
    public Abilities abilities() {
        return new Abilities(
                List.of(
                        Abilities.TAKES_ANSWERS + ", unless one of its own deny rules could apply",
                        Abilities.OBEYS_REFUSALS),
                List.of(
                        "Take an approval for a path outside its working folder, or when an editor drives it",
                        "Send every prompt here: those for commands that only read and for MCP tools stay in its"
                                + " terminal, unless a grant or its level covers them",
                        "Withdraw an edit or a held call at Esc: it waits until you answer the card"));
    }

    @Override
    public List<Problem> obstacles(Home home, List<InstalledHook> hooks, List<Path> folders) {
        return CopilotSettings.obstacles(home.folderOf(SETTINGS), folders);
    }

    @Override
    public Optional<ConversationId> conversationIn(JsonNode json) {
        return Optional.of(json.path("payload").path("sessionId").stringValue(""))
                .filter(session -> ConversationId.isValid(session) && isOwn(json.path("payload")))
                .map(session -> new ConversationId(name(), session));
    }

    @Override
    public HookEvent read(JsonNode json) {
        String event = Json.text(json, "hook_event_name");
        JsonNode payload = json.path("payload");
        if (!payload.isObject()) {
            throw new BadInput("\"payload\" must be an object");
        }
        if (!isOwn(payload)) {
            return Guest.of(payload).orElse(Guest.VS_CODE).read(payload);
        }
        Launch launch = Launch.read(json.path("launch").stringValue(""));
        return switch (event) {
            case SCREEN -> screen(payload, launch);
            case DECIDE -> decide(payload, launch);
            default -> news(event, payload, launch);
        };
    }

    /** Never an allow: that takes a look at the call, which only the event's own reply has had. */
    @Override
    public JsonNode reply(Stage stage, Outcome outcome) {
        if (stage == Stage.DECIDE) {
            return decided(outcome, false);
        }
        // It is not known here who ran the hook, and VS Code reads a refusal only in Claude Code's shape.
        ObjectNode reply = screened(outcome, false);
        return reply.isEmpty()
                ? reply
                : reply.deepCopy().set("hookSpecificOutput", reply.put("hookEventName", "PreToolUse"));
    }

    /** VS Code reads the same folder of hooks, and speaks another dialect. */
    private static boolean isOwn(JsonNode payload) {
        return Guest.of(payload).isEmpty() && !payload.has("tool_name");
    }

    private HookEvent screen(JsonNode payload, Launch launch) {
        String tool = Json.text(payload, "toolName");
        if (CopilotTools.DIALOGS.containsKey(tool)) {
            return dialog(payload, tool);
        }
        Path cwd = cwd(payload);
        ToolCall call = CopilotTools.call(tool, payload.path("toolArgs"));
        var prediction = new Prediction(launch, cwd, conversation(payload).session(), modes);
        Set<Trait> traits = EnumSet.of(Trait.HAND_BACK);
        if (call.job() != Tool.Job.PATCH) {
            traits.add(Trait.EDITABLE);
        }
        if (!CopilotTools.UNREVIEWED.contains(tool) && !prediction.isNote(call)) {
            traits.add(Trait.REVIEWABLE);
        }
        boolean prompts = CopilotTools.mayPrompt(call);
        boolean allowable = prediction.cannotStop(call);
        if (prompts && allowable) {
            traits.add(Trait.TAKES_GRANTS);
        }
        if (prompts && launch.allowsAll()) {
            traits.add(Trait.UNATTENDED);
        }
        // A command is asked about at the next event, which Esc can end. That one would not show these calls whole.
        boolean asks = allowable && !CopilotTools.isShownAgain(call) && prediction.wouldPrompt(call);
        Request request = request(
                payload,
                allowable ? call : call.withCautions(List.of(RULES_FOLLOW)),
                asks ? Stage.DECIDE : Stage.SCREEN,
                traits);
        return new HookEvent.Call(request, outcome -> {
            JsonNode edited = outcome.editedInput();
            return edited == null
                    ? screened(outcome, allowable)
                    : screened(outcome, prediction.cannotStop(call.withInput(edited)))
                            .set("modifiedArgs", CopilotTools.arguments(tool, edited));
        });
    }

    private HookEvent decide(JsonNode payload, Launch launch) {
        if (!Json.text(payload, "toolName").equals(CopilotTools.SHELL)) {
            return HookEvent.IGNORED;
        }
        ToolCall call = CopilotTools.call(CopilotTools.SHELL, payload.path("toolInput"));
        var prediction =
                new Prediction(launch, cwd(payload), conversation(payload).session(), modes);
        return prediction.cannotStop(call) && prediction.wouldPrompt(call)
                ? new HookEvent.Call(
                        request(payload, call, Stage.DECIDE, Set.of(Trait.HAND_BACK)),
                        outcome -> decided(outcome, true))
                : HookEvent.IGNORED;
    }

    private static ObjectNode screened(Outcome outcome, boolean allowable) {
        String decision = switch (outcome.decision()) {
            case ALLOW -> allowable ? "allow" : null;
            case DENY -> "deny";
            case HAND_BACK -> "ask";
            case PASS -> null;
        };
        return decision == null
                ? Json.object()
                : Json.object().put("permissionDecision", decision).put("permissionDecisionReason", outcome.reason());
    }

    private static ObjectNode decided(Outcome outcome, boolean allowable) {
        return switch (outcome.decision()) {
            case ALLOW -> allowable ? Json.object().put("behavior", "allow") : Json.object();
            case DENY -> Json.object().put("behavior", "deny").put("message", outcome.reason());
            case PASS, HAND_BACK -> Json.object();
        };
    }

    private Request request(JsonNode payload, ToolCall call, Stage stage, Set<Trait> traits) {
        String subagent = Subagents.sent(payload)
                ? requireNonNullElse(Json.optionalText(payload, "agentType"), "subagent")
                : null;
        return new Request(
                conversation(payload), Turn.CURRENT, cwd(payload), call, null, subagent, CALL_TIMEOUT, stage, traits);
    }

    private HookEvent.News dialog(JsonNode payload, String tool) {
        String asked = Stream.of("message", "question", "summary")
                .map(field -> payload.path("toolArgs").path(field).stringValue(""))
                .filter(text -> !text.isEmpty())
                .findFirst()
                .orElse(null);
        return waits(payload, new TerminalWait(requireNonNull(CopilotTools.DIALOGS.get(tool)), asked, tool, null));
    }

    private HookEvent.News news(String event, JsonNode payload, Launch launch) {
        if (event.equals(RAN)) {
            ToolCall call = CopilotTools.call(Json.text(payload, "toolName"), payload.path("toolArgs"));
            return all -> all.runs().finished(conversation(payload), null, call);
        }
        if (event.equals(NOTICE)) {
            return notice(payload);
        }
        if (Subagents.sent(payload)) {
            return HookEvent.IGNORED;
        }
        return switch (event) {
            // A fork says "resume" too, so only the id tells whose grants come back.
            case "sessionStart" -> all -> all.started(conversation(payload), cwd(payload));
            case PROMPT -> turnStarted(payload, launch);
            case "agentStop" -> all -> all.finished(conversation(payload), cwd(payload));
            case "sessionEnd" -> all -> all.ended(conversation(payload));
            default -> HookEvent.IGNORED;
        };
    }

    private HookEvent.News turnStarted(JsonNode payload, Launch launch) {
        ConversationId id = conversation(payload);
        Path cwd = cwd(payload);
        Path folder = launch.folder();
        Path log = folder == null ? null : new CopilotSettings(folder, cwd).eventLog(id.session());
        return all -> {
            all.turnStarted(id, cwd, null, Json.optionalText(payload, "prompt"));
            if (log != null) {
                all.writesTo(id, log);
            }
        };
    }

    private HookEvent.News notice(JsonNode payload) {
        String message = payload.path("message").stringValue("");
        return switch (payload.path("notification_type").stringValue("")) {
            case "permission_prompt" ->
                all -> {
                    all.runs().prompted(conversation(payload), (_, gist) -> message.contains(gist.strip()));
                    waits(payload, new TerminalWait(Doing.PROMPT, message, null, null))
                            .tell(all);
                };
            case "elicitation_dialog" -> waits(payload, new TerminalWait(Doing.QUESTION, message, null, null));
            default -> HookEvent.IGNORED;
        };
    }

    private HookEvent.News waits(JsonNode payload, TerminalWait wait) {
        return all -> all.waitsInTerminal(conversation(payload), cwd(payload), wait);
    }

    private ConversationId conversation(JsonNode payload) {
        return new ConversationId(name(), subagents.sessionOf(payload));
    }

    private static Path cwd(JsonNode payload) {
        return Request.cwd(Json.text(payload, "cwd"));
    }
}

package countersign.agent.opencode;

import countersign.agent.Abilities;
import countersign.agent.HookEvent;
import countersign.agent.HookPayload;
import countersign.agent.InstalledHook;
import countersign.agent.OwnFileAgent;
import countersign.agent.Problem;
import countersign.agent.install.Templates;
import countersign.call.AgentSettings;
import countersign.call.McpTool;
import countersign.call.Outcome;
import countersign.call.Tool;
import countersign.call.ToolCall;
import countersign.gate.Request;
import countersign.gate.Request.Trait;
import countersign.gate.board.Doing;
import countersign.project.Home;
import countersign.text.Json;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * OpenCode has no command hooks, so a plug-in, {@code hook/opencode.js}, sends the events of both versions in one shape.
 * It screens every call, and asks again when OpenCode would prompt.
 */
public final class OpenCode implements OwnFileAgent {
    /** It runs the code in its plug-in and tool folders in its own process, where that can undo any hook. */
    static final AgentSettings SETTINGS = new AgentSettings(
            ".opencode",
            "OPENCODE_CONFIG_DIR",
            "",
            List.of("plugins", "plugin", "tools", "tool", "config.json"),
            List.of(),
            List.of(),
            "opencode",
            List.of("opencode.json", "opencode.jsonc"));

    private static final String SCREEN = "tool.execute.before";
    private static final String DECIDE = "permission.asked";
    private static final String RAN = "tool.execute.after";

    @Override
    public String name() {
        return "opencode";
    }

    @Override
    public String title() {
        return "OpenCode";
    }

    @Override
    public List<Tool> tools() {
        return OpenCodeTools.ALL;
    }

    @Override
    public Optional<AgentSettings> settings() {
        return Optional.of(SETTINGS);
    }

    @Override
    public String nameOf(McpTool tool) {
        return (tool.server() + "_" + tool.tool()).replaceAll("[^\\w-]", "_");
    }

    @Override
    public HookEvent read(JsonNode json) {
        var payload = new HookPayload(this, json);
        return switch (payload.event()) {
            case SCREEN -> screen(payload);
            case DECIDE -> decide(payload);
            case RAN -> payload.callFinished(OpenCodeTools.call(payload));
            case "permission.replied" ->
                (HookEvent.News) all -> all.runs()
                        .answeredInOwnPrompt(
                                payload.conversation(),
                                payload.text("tool_use_id"),
                                "reject".equals(payload.text("reply")));
            default -> payload.isFromSubagent() ? HookEvent.IGNORED : ofTurn(payload);
        };
    }

    @Override
    public JsonNode reply(Request.Stage stage, Outcome outcome) {
        ObjectNode reply = Json.object();
        JsonNode edited = outcome.editedInput();
        if (edited != null) {
            reply.set("input", edited);
        }
        return switch (outcome.decision()) {
            case ALLOW -> reply.put("decision", "allow");
            case PASS -> reply;
            case DENY -> refusal(outcome);
            // Screening cannot make it prompt.
            case HAND_BACK -> stage == Request.Stage.SCREEN ? refusal(outcome) : reply;
        };
    }

    @Override
    public Map<Request.Stage, String> callEvents() {
        return Map.of(Request.Stage.SCREEN, SCREEN, Request.Stage.DECIDE, DECIDE);
    }

    @Override
    public List<String> newsEvents() {
        return List.of(
                RAN,
                "permission.replied",
                "session.prompt",
                "session.idle",
                "session.error",
                "session.deleted",
                "session.execution.started",
                "session.execution.succeeded",
                "session.execution.failed",
                "session.execution.interrupted");
    }

    @Override
    public List<String> followUpEvents() {
        return List.of(RAN);
    }

    @Override
    public Abilities abilities() {
        return new Abilities(
                List.of(Abilities.TAKES_ANSWERS, Abilities.OBEYS_REFUSALS),
                List.of(
                        "Ask about calls that its own rules allow, which is nearly all, unless its level says so",
                        "Load the plug-in under --pure, or before version 1.18.29"));
    }

    @Override
    public String afterConnecting() {
        return "Restart OpenCode if it is running; for version 2, also run `opencode service restart`.";
    }

    @Override
    public List<Problem> obstacles(Home home, List<InstalledHook> hooks, List<Path> folders) {
        return OpenCodeObstacles.find(home, folders);
    }

    @Override
    public Path settingsFile(Home home) {
        return home.folderOf(SETTINGS).resolve("plugins/countersign.js");
    }

    @Override
    public String fileText(UnaryOperator<String> command) {
        return Templates.read("opencode.js")
                .replace("@HOOK@", Json.compact(Json.object().stringNode(command.apply("\"$1\""))));
    }

    private static HookEvent screen(HookPayload payload) {
        ToolCall call = OpenCodeTools.call(payload);
        String builtIn = call.mcp() == null ? call.name() : "";
        if (builtIn.equals("question")) {
            return payload.waitsInTerminal(
                    Doing.QUESTION, call.input().at("/questions/0/question").stringValue(null));
        }
        if (builtIn.equals("plan_exit")) {
            return payload.waitsInTerminal(Doing.PLAN, null);
        }
        Set<Trait> traits = limitsOf(call);
        if (!OpenCodeTools.UNREVIEWED.contains(builtIn)) {
            traits.add(Trait.REVIEWABLE);
        }
        if (!payload.json().path("fixed").booleanValue(false)) {
            traits.add(Trait.EDITABLE);
        }
        return payload.ask(call, null, Request.Stage.SCREEN, traits);
    }

    /** A question that belongs to no screened call, such as whether to go on in a loop, shows too little for a grant. */
    private static HookEvent decide(HookPayload payload) {
        JsonNode json = payload.json();
        boolean screened = json.has("tool_name");
        ToolCall call = screened
                ? OpenCodeTools.call(payload)
                : new ToolCall(
                        "opencode:" + Json.text(json, "action"),
                        json.asObject().deepCopy().retain("resources", "metadata"));
        Set<Trait> traits = screened ? limitsOf(call) : EnumSet.of(Trait.ONCE_ONLY);
        traits.add(Trait.HAND_BACK);
        Request request = payload.request(call, null, Request.Stage.DECIDE, traits);
        // Version 1 shows its prompt meanwhile. The plug-in tells when that is answered, so there is nothing to watch.
        return new HookEvent.Call(json.path("prompting").booleanValue(false) ? request.beside(_ -> false) : request);
    }

    /** A script's fetch shows its method and address, but not what it sends. */
    private static Set<Trait> limitsOf(ToolCall call) {
        boolean sends = call.name().equals("webfetch")
                && !call.input().path("method").stringValue("GET").matches("(?i)GET|HEAD");
        return sends ? EnumSet.of(Trait.ONCE_ONLY) : EnumSet.noneOf(Trait.class);
    }

    private static HookEvent ofTurn(HookPayload payload) {
        return switch (payload.event()) {
            case "session.prompt" -> payload.turnStarted(null, payload.text("prompt"));
            case "session.execution.started" -> payload.working();
            case "session.idle", "session.execution.succeeded", "session.execution.failed" -> payload.turnFinished();
            case "session.execution.interrupted" -> payload.interrupted();
            case "session.error" ->
                "MessageAbortedError".equals(payload.text("error")) ? payload.interrupted() : HookEvent.IGNORED;
            case "session.deleted" -> payload.sessionEnded();
            default -> HookEvent.IGNORED;
        };
    }

    private static JsonNode refusal(Outcome outcome) {
        return Json.object().put("decision", "deny").put("reason", outcome.reason());
    }
}

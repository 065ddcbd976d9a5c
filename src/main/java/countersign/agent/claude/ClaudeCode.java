package countersign.agent.claude;

import static java.util.Objects.requireNonNullElse;

import countersign.agent.HookAgent;
import countersign.agent.HookEvent;
import countersign.call.ConversationId;
import countersign.call.Outcome;
import countersign.call.ToolCall;
import countersign.gate.Request;
import countersign.gate.Turn;
import countersign.project.Home;
import countersign.text.BadInput;
import countersign.text.Json;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Claude Code screens every call with {@code PreToolUse}, and asks with {@code PermissionRequest} beside its own prompt. */
public final class ClaudeCode implements HookAgent {
    private static final String SCREEN = "PreToolUse";
    private static final String DECIDE = "PermissionRequest";

    /** Their prompt is the tool itself: it collects an answer or a choice, which a yes from here cannot stand for. */
    private static final Set<String> DIALOGS = Set.of("AskUserQuestion", "ExitPlanMode");

    @Override
    public String name() {
        return "claude";
    }

    @Override
    public HookEvent read(JsonNode payload) {
        return switch (Json.text(payload, "hook_event_name")) {
            case SCREEN -> ask(payload, Request.Stage.SCREEN);
            case DECIDE -> ask(payload, Request.Stage.DECIDE);
            case "SessionStart" ->
                // Compaction happens within a turn, which goes on.
                "compact".equals(Json.optionalText(payload, "source"))
                        ? HookEvent.IGNORED
                        : news(all -> all.started(conversation(payload), cwd(payload)));
            case "UserPromptSubmit" ->
                news(all -> all.turnStarted(
                        conversation(payload), cwd(payload), Json.optionalText(payload, "prompt_id"), typed(payload)));
            case "PostToolUse", "PostToolUseFailure" ->
                news(all -> all.callFinished(
                        conversation(payload), Json.optionalText(payload, "tool_use_id"), call(payload)));
            case "SessionEnd" -> news(all -> all.ended(conversation(payload)));
            default -> HookEvent.IGNORED;
        };
    }

    @Override
    public JsonNode reply(Request.Stage stage, Outcome outcome) {
        ObjectNode output = stage == Request.Stage.SCREEN ? screened(outcome) : decided(outcome);
        return output == null ? Json.object() : Json.object().set("hookSpecificOutput", output);
    }

    @Override
    public Map<Request.Stage, String> callEvents() {
        return Map.of(Request.Stage.SCREEN, SCREEN, Request.Stage.DECIDE, DECIDE);
    }

    @Override
    public List<String> newsEvents() {
        return List.of("PostToolUse", "PostToolUseFailure", "SessionStart", "UserPromptSubmit", "SessionEnd");
    }

    @Override
    public Path settingsFile(Home home) {
        return home.claude().resolve("settings.json");
    }

    @Override
    public ObjectNode handler(String command, Duration timeout, boolean blocking) {
        ObjectNode handler =
                Json.object().put("type", "command").put("command", command).put("timeout", (int) timeout.toSeconds());
        return blocking ? handler.put("onFailure", "block") : handler;
    }

    private HookEvent ask(JsonNode payload, Request.Stage stage) {
        ToolCall call = call(payload);
        if (DIALOGS.contains(call.name())) {
            return HookEvent.IGNORED;
        }
        boolean subagent = Json.optionalText(payload, "agent_id") != null;
        String turn = Json.optionalText(payload, "prompt_id");
        return new HookEvent.Call(new Request(
                conversation(payload),
                // A subagent can outlive the turn that it names, and must not bring that turn back.
                subagent || turn == null ? Turn.CURRENT : new Turn.Named(turn),
                cwd(payload),
                call,
                Json.optionalText(payload, "tool_use_id"),
                subagent ? requireNonNullElse(Json.optionalText(payload, "agent_type"), "subagent") : null,
                CALL_TIMEOUT,
                stage,
                Set.of(Request.Trait.EDITABLE, Request.Trait.HAND_BACK)));
    }

    private static @Nullable ObjectNode screened(Outcome outcome) {
        String decision = switch (outcome.decision()) {
            case ALLOW -> "allow";
            case DENY -> "deny";
            case HAND_BACK -> "ask";
            case PASS -> null;
        };
        return decision == null
                ? null
                : withEdit(
                        Json.object()
                                .put("hookEventName", SCREEN)
                                .put("permissionDecision", decision)
                                .put("permissionDecisionReason", outcome.reason()),
                        outcome);
    }

    private static @Nullable ObjectNode decided(Outcome outcome) {
        ObjectNode decision = switch (outcome.decision()) {
            case ALLOW -> withEdit(Json.object().put("behavior", "allow"), outcome);
            case DENY -> Json.object().put("behavior", "deny").put("message", outcome.reason());
            case PASS, HAND_BACK -> null;
        };
        return decision == null
                ? null
                : Json.object().put("hookEventName", DECIDE).set("decision", decision);
    }

    private static ObjectNode withEdit(ObjectNode reply, Outcome outcome) {
        JsonNode edited = outcome.editedInput();
        return edited == null ? reply : reply.set("updatedInput", edited);
    }

    private ConversationId conversation(JsonNode payload) {
        return new ConversationId(name(), Json.text(payload, "session_id"));
    }

    private static Path cwd(JsonNode payload) {
        return Request.cwd(Json.text(payload, "cwd"));
    }

    private static ToolCall call(JsonNode payload) {
        if (!payload.path("tool_input").isObject()) {
            throw new BadInput("\"tool_input\" must be an object");
        }
        return new ToolCall(Json.text(payload, "tool_name"), payload.path("tool_input"));
    }

    /** The prompt, unless Claude Code wrote it itself to report on a background task. */
    private static @Nullable String typed(JsonNode payload) {
        String prompt = Json.optionalText(payload, "prompt");
        return prompt == null || prompt.startsWith("<task-notification>") ? null : prompt;
    }

    private static HookEvent news(HookEvent.News news) {
        return news;
    }
}

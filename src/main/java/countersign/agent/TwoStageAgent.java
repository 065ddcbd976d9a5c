package countersign.agent;

import countersign.call.Outcome;
import countersign.gate.Request;
import countersign.text.Json;
import java.time.Duration;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The contract that Claude Code and Codex share: {@code PreToolUse} screens every call, and {@code PermissionRequest}
 * follows when the agent would prompt. They differ in what a reply to the first may say.
 */
public abstract class TwoStageAgent implements EntryAgent {
    protected static final String SCREEN = "PreToolUse";
    protected static final String DECIDE = "PermissionRequest";

    @Override
    public final Map<Request.Stage, String> callEvents() {
        return Map.of(Request.Stage.SCREEN, SCREEN, Request.Stage.DECIDE, DECIDE);
    }

    @Override
    public final JsonNode reply(Request.Stage stage, Outcome outcome) {
        return stage == Request.Stage.SCREEN ? screened(outcome) : decided(outcome);
    }

    @Override
    public final ObjectNode handler(String command, Duration timeout, boolean blocking) {
        ObjectNode handler =
                Json.object().put("type", "command").put("command", command).put("timeout", (int) timeout.toSeconds());
        return blocking ? handler.put("onFailure", "block") : handler;
    }

    @Override
    public final ObjectNode inBackground(ObjectNode handler) {
        return handler.put("async", true);
    }

    /** The reply to {@code PreToolUse}. */
    protected abstract JsonNode screened(Outcome outcome);

    /** A decision at {@code PreToolUse}, which other programs take in the same form. */
    public static JsonNode screening(String decision, Outcome outcome) {
        return output(
                SCREEN,
                withEdit(outcome)
                        .put("permissionDecision", decision)
                        .put("permissionDecisionReason", outcome.reason()));
    }

    private static JsonNode decided(Outcome outcome) {
        return switch (outcome.decision()) {
            case ALLOW -> decision(withEdit(outcome).put("behavior", "allow"));
            case DENY -> decision(Json.object().put("behavior", "deny").put("message", outcome.reason()));
            case PASS, HAND_BACK -> Json.object();
        };
    }

    private static JsonNode decision(ObjectNode decision) {
        return output(DECIDE, Json.object().set("decision", decision));
    }

    private static JsonNode output(String event, ObjectNode fields) {
        return Json.object()
                .set(
                        "hookSpecificOutput",
                        Json.object().put("hookEventName", event).setAll(fields));
    }

    private static ObjectNode withEdit(Outcome outcome) {
        JsonNode edited = outcome.editedInput();
        return edited == null ? Json.object() : Json.object().set("updatedInput", edited);
    }
}

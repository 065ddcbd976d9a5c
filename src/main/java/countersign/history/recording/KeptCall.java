package countersign.history.recording;

import countersign.call.Hints;
import countersign.call.McpTool;
import countersign.call.ToolCall;
import countersign.text.Json;
import countersign.text.Secrets;
import countersign.text.Visible;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A call as the history keeps it: secrets masked, and long values cut.
 *
 * @param whole whether that left the call as it was
 */
public record KeptCall(ToolCall call, boolean whole) {
    /** {@code masked} is the call's input without what its meaning shows to be secret. */
    static KeptCall of(ToolCall call, JsonNode masked) {
        JsonNode kept = Secrets.maskedStart(masked);
        return kept.equals(call.input()) ? new KeptCall(call, true) : new KeptCall(call.withInput(kept), false);
    }

    /** Reads what {@link #toJson} wrote. */
    public static KeptCall read(String stored, boolean whole) {
        JsonNode json = Json.parse(stored);
        ToolCall call = ToolCall.read(json);
        McpTool mcp = json.has("server") ? new McpTool(Json.text(json, "server"), Json.text(json, "tool")) : call.mcp();
        return new KeptCall(new ToolCall(call.name(), call.input(), mcp, call.annotations()), whole);
    }

    /** What a list shows of it. */
    String gist() {
        return Visible.shorten(call.gist(), EventRows.MAX_GIST);
    }

    String toJson() {
        ObjectNode json = Json.object().put("name", call.name()).set("input", call.input());
        McpTool mcp = call.mcp();
        if (mcp != null && !mcp.qualifiedName().equals(call.name())) {
            json.put("server", mcp.server()).put("tool", mcp.tool());
        }
        Hints annotations = call.annotations();
        if (annotations != null) {
            json.set("annotations", annotations.toJson());
        }
        return Json.compact(json);
    }
}

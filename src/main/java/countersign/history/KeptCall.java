package countersign.history;

import countersign.call.Hints;
import countersign.call.McpTool;
import countersign.call.ToolCall;
import countersign.text.Json;
import countersign.text.Secrets;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/**
 * A call as the history keeps it: secrets masked, and long values cut.
 *
 * @param whole whether that left the call as it was
 */
public record KeptCall(ToolCall call, boolean whole) {
    private static final int MAX_STRING = 4 << 10;
    private static final int MAX_INPUT = 32 << 10;

    static KeptCall of(ToolCall call) {
        JsonNode kept = Secrets.mask(new Cutter().cut(call.input()));
        return kept.equals(call.input()) ? new KeptCall(call, true) : new KeptCall(call.withInput(kept), false);
    }

    /** Reads what {@link #toJson} wrote. */
    static KeptCall read(String stored, boolean whole) {
        JsonNode json = Json.parse(stored);
        ToolCall call = ToolCall.read(json);
        McpTool mcp = json.has("server") ? new McpTool(Json.text(json, "server"), Json.text(json, "tool")) : call.mcp();
        return new KeptCall(new ToolCall(call.name(), call.input(), mcp, call.annotations()), whole);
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

    /** Copies a value until its allowance of characters is spent. */
    private static final class Cutter {
        private int left = MAX_INPUT;

        JsonNode cut(JsonNode value) {
            left -= 4;
            if (value.isString()) {
                return StringNode.valueOf(cut(value.stringValue()));
            }
            if (value.isArray()) {
                ArrayNode copy = Json.array();
                for (int i = 0; i < value.size() && left > 0; i++) {
                    copy.add(cut(value.get(i)));
                }
                return copy;
            }
            if (value.isObject()) {
                ObjectNode copy = Json.object();
                value.propertyStream()
                        .takeWhile(_ -> left > 0)
                        .forEach(field -> copy.set(cut(field.getKey()), cut(field.getValue())));
                return copy;
            }
            left -= value.isNumber() ? value.asString().length() : 0;
            return value;
        }

        private String cut(String text) {
            left -= Math.min(text.length(), MAX_STRING);
            return text.length() > MAX_STRING ? Secrets.maskedStart(text, MAX_STRING) : text;
        }
    }
}

package countersign.call;

import countersign.text.Json;
import tools.jackson.databind.node.ObjectNode;

/**
 * The two keys under which a call can be granted.
 *
 * @param call this tool with exactly this input
 * @param tool this tool with any input
 */
public record GrantKeys(String call, String tool) {
    public ObjectNode toJson() {
        return Json.object().put("call", call).put("tool", tool);
    }
}

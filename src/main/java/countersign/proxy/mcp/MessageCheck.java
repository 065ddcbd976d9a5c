package countersign.proxy.mcp;

import static java.util.Objects.requireNonNullElse;

import countersign.proxy.Rpc;
import countersign.text.BadInput;
import countersign.text.Json;
import tools.jackson.databind.JsonNode;

/** Makes sure that no server could find a tool call in a line where the proxy sees none, or another one. */
final class MessageCheck {
    static final String CALL = "tools/call";

    private MessageCheck() {}

    /** Throws {@link BadInput} unless the line is one well-formed call, or certainly holds none. */
    static void check(JsonNode line) {
        for (JsonNode message : Rpc.messages(line)) {
            if (!message.isObject()) {
                throw new BadInput("a message must be a JSON object");
            }
            checkSpelling(message, "method", "params", "id");
            String method = requireNonNullElse(Json.optionalText(message, "method"), "");
            if (method.equals(CALL)) {
                if (line.isArray()) {
                    throw new BadInput(CALL + " must be sent alone, not in a batch");
                }
                checkCall(message);
            } else if (method.split("\0", 2)[0].strip().equalsIgnoreCase(CALL)) {
                throw new BadInput("the method must be spelled " + CALL);
            }
        }
    }

    private static void checkCall(JsonNode message) {
        if (!Rpc.isRequest(message)) {
            throw new BadInput(CALL + " needs an \"id\" that is a string or a number");
        }
        JsonNode params = message.path("params");
        checkSpelling(params, "name", "arguments");
        if (Json.text(params, "name").contains("\0")) {
            throw new BadInput("\"name\" must not hold a NUL");
        }
        if (params.hasNonNull("arguments") && !params.path("arguments").isObject()) {
            throw new BadInput("\"arguments\" must be an object");
        }
    }

    /** Go matches keys in any case, and C ends them at a NUL. */
    private static void checkSpelling(JsonNode object, String... fields) {
        for (String key : object.propertyNames()) {
            for (String field : fields) {
                if (!key.equals(field) && key.split("\0", 2)[0].equalsIgnoreCase(field)) {
                    throw new BadInput("a key could be taken for \"" + field + "\"");
                }
            }
        }
    }
}

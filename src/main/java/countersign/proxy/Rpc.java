package countersign.proxy;

import countersign.text.Json;
import countersign.text.StableJson;
import java.util.Collection;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.NullNode;
import tools.jackson.databind.node.ObjectNode;

/** The envelopes of JSON-RPC 2.0. */
public final class Rpc {
    public static final String NOT_PASSED_ON = "Countersign did not pass this on: ";

    private static final int PARSE_ERROR = -32700;
    private static final int INVALID_REQUEST = -32600;

    private Rpc() {}

    /** The messages of a batch, or the one message. */
    public static Collection<JsonNode> messages(JsonNode line) {
        return line.isArray() ? line.values() : List.of(line);
    }

    /** Empty for a response. */
    public static String method(JsonNode message) {
        return message.path("method").stringValue("");
    }

    public static boolean isRequest(JsonNode message) {
        return message.has("method") && isId(message.path("id"));
    }

    public static boolean isId(JsonNode value) {
        return value.isString() || value.isNumber();
    }

    /** An id as a map's key: 1 and 1.0 are the same, and "1" is another. */
    public static String key(JsonNode id) {
        return StableJson.write(id);
    }

    public static JsonNode result(JsonNode id, JsonNode result) {
        return envelope().set("id", id).set("result", result);
    }

    /** The error for a message, under its id if it is a request. */
    public static JsonNode error(JsonNode message, int code, String text) {
        return envelope()
                .set("id", isRequest(message) ? message.path("id") : NullNode.getInstance())
                .set("error", Json.object().put("code", code).put("message", text));
    }

    /** The reply to a line that is not passed on: an error for each request that could be made out in it. */
    public static JsonNode turnDown(JsonNode line, String cause) {
        ArrayNode errors = Json.array();
        messages(line).stream()
                .filter(Rpc::isRequest)
                .forEach(request -> errors.add(error(request, INVALID_REQUEST, cause)));
        return line.isArray() && !errors.isEmpty()
                ? errors
                : error(line, line.isEmpty() ? PARSE_ERROR : INVALID_REQUEST, cause);
    }

    public static JsonNode notification(String method, JsonNode params) {
        return envelope().put("method", method).set("params", params);
    }

    private static ObjectNode envelope() {
        return Json.object().put("jsonrpc", "2.0");
    }
}

package countersign.server.routes;

import countersign.call.ConversationId;
import countersign.call.McpTool;
import countersign.call.ToolCall;
import countersign.gate.Request;
import countersign.gate.Turn;
import countersign.text.BadInput;
import countersign.text.Json;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Reads the fields of the bodies that the routes take. A method throws {@link BadInput} if its field is unusable. */
public final class Fields {
    private static final Duration DEFAULT_TIMEOUT = Duration.ofDays(1);
    private static final long MAX_SECONDS = Duration.ofDays(365).toSeconds();
    private static final int MAX_ID = 512;
    private static final Map<String, Request.Trait> TRAITS = Map.of(
            "onceOnly",
            Request.Trait.ONCE_ONLY,
            "handBack",
            Request.Trait.HAND_BACK,
            "shared",
            Request.Trait.SHARED,
            "noResume",
            Request.Trait.NO_RESUME,
            "mayGiveUp",
            Request.Trait.MAY_GIVE_UP);

    private Fields() {}

    static JsonNode object(ByteBuffer body) {
        JsonNode json = Json.parseUtf8(body);
        if (!json.isObject()) {
            throw new BadInput("the body must be a JSON object");
        }
        return json;
    }

    public static ConversationId conversation(JsonNode json) {
        return new ConversationId(Json.text(json, "agent"), Json.text(json, "conversation"));
    }

    static Request request(JsonNode json) {
        if (!json.path("call").isObject()) {
            throw new BadInput("\"call\" must be an object with \"name\" and \"input\"");
        }
        String turn = id(json, "turn");
        return new Request(
                conversation(json),
                turn == null ? Turn.UNKNOWN : new Turn.Named(turn),
                Request.cwd(Json.text(json, "cwd")),
                call(json.path("call")).withCautions(cautions(json.path("cautions"))),
                id(json.path("call"), "id"),
                Json.optionalText(json, "subagent"),
                timeout(json),
                flag(json, "screen") ? Request.Stage.SCREEN : Request.Stage.DECIDE,
                traits(json));
    }

    public static ToolCall call(JsonNode json) {
        ToolCall call = ToolCall.read(json);
        if (!json.hasNonNull("server")) {
            return call;
        }
        var mcp = new McpTool(Json.text(json, "server"), call.name());
        return new ToolCall(mcp.distinctName(), call.input(), mcp, call.annotations());
    }

    private static List<String> cautions(JsonNode list) {
        if (!list.isMissingNode() && !(list.isArray() && list.valueStream().allMatch(JsonNode::isString))) {
            throw new BadInput("\"cautions\" must be an array of strings");
        }
        return list.valueStream().map(JsonNode::stringValue).toList();
    }

    private static Set<Request.Trait> traits(JsonNode json) {
        Set<Request.Trait> traits = EnumSet.noneOf(Request.Trait.class);
        TRAITS.forEach((field, trait) -> {
            if (flag(json, field)) {
                traits.add(trait);
            }
        });
        return traits;
    }

    private static boolean flag(JsonNode json, String field) {
        if (json.hasNonNull(field) && !json.path(field).isBoolean()) {
            throw new BadInput("\"" + field + "\" must be true or false");
        }
        return json.path(field).booleanValue(false);
    }

    /** Callers count their turns and calls as often as they name them. */
    static @Nullable String id(JsonNode object, String field) {
        JsonNode value = object.path(field);
        String id = value.isIntegralNumber() ? value.asString() : Json.optionalText(object, field);
        if (id != null && id.length() > MAX_ID) {
            throw new BadInput("\"" + field + "\" must be at most " + MAX_ID + " characters");
        }
        return id == null || id.isEmpty() ? null : id;
    }

    static Duration timeout(JsonNode json) {
        JsonNode value = json.path("timeoutSeconds");
        if (value.isMissingNode() || value.isNull()) {
            return DEFAULT_TIMEOUT;
        }
        double seconds = value.isNumber() ? value.numberValue().doubleValue() : 0;
        if (seconds <= 0 || seconds > MAX_SECONDS) {
            throw new BadInput("\"timeoutSeconds\" must be a number above 0 and at most " + MAX_SECONDS);
        }
        return Duration.ofMillis((long) Math.ceil(seconds * 1000));
    }
}

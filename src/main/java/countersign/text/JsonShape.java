package countersign.text;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;

/** The fields that are wanted of a large JSON object. The rest is checked, but neither decoded nor kept. */
public final class JsonShape {
    /** Empty when the whole value is wanted. */
    private final Map<String, JsonShape> fields = new HashMap<>();

    private JsonShape() {}

    /** A path such as {@code message.content.id} also leads through the items of an array. */
    public static JsonShape of(String... paths) {
        var root = new JsonShape();
        for (String path : paths) {
            JsonShape shape = root;
            for (String name : path.split("\\.", -1)) {
                shape = shape.fields.computeIfAbsent(name, _ -> new JsonShape());
            }
        }
        return root;
    }

    /** Of the value at which the parser stands. It is missing if it has no fields to pick from. */
    JsonNode pick(JsonParser parser, Function<JsonParser, JsonNode> whole) {
        JsonToken token = parser.currentToken();
        if (fields.isEmpty()) {
            return token == JsonToken.VALUE_STRING
                    ? JsonNodeFactory.instance.stringNode(parser.getString())
                    : whole.apply(parser);
        }
        if (token == JsonToken.START_ARRAY) {
            ArrayNode items = Json.array();
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                items.add(pick(parser, whole));
            }
            return items;
        }
        if (token != JsonToken.START_OBJECT) {
            return MissingNode.getInstance();
        }
        ObjectNode picked = Json.object();
        for (String name = parser.nextName(); name != null; name = parser.nextName()) {
            JsonShape wanted = fields.get(name);
            parser.nextToken();
            if (wanted == null) {
                parser.skipChildren();
            } else {
                picked.set(name, wanted.pick(parser, whole));
            }
        }
        return picked;
    }
}

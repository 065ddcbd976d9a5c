package countersign.text;

import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** Copies a value until its allowance of characters is spent. A string is masked before it is cut. */
final class JsonStart {
    private static final int MAX_STRING = 4 << 10;
    private static final int MAX_VALUE = 32 << 10;

    private int left = MAX_VALUE;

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

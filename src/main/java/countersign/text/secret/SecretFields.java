package countersign.text.secret;

import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;

/** Masks a JSON value, where a field's name, a sibling or the item before can give a secret away. */
public final class SecretFields {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
    private static final List<String> LABELS =
            List.of("name", "Name", "key", "Key", "field", "header", "label", "selector", "element");
    private static final Set<String> LABELLED = Set.of("value", "Value", "text");

    private SecretFields() {}

    /** The same instance when it holds no secret. */
    public static JsonNode mask(JsonNode value) {
        return mask(value, NameKind.ORDINARY, "");
    }

    private static JsonNode mask(JsonNode value, NameKind kind, String program) {
        if (value.isString()) {
            String masked = maskString(value.stringValue(), kind);
            return masked.equals(value.stringValue()) ? value : NODES.stringNode(masked);
        }
        if (value.isNumber() && kind == NameKind.PASSWORD) {
            return NODES.stringNode(SecretSpans.MASK);
        }
        return value.isObject() ? object(value, kind) : value.isArray() ? array(value, kind, program) : value;
    }

    private static String maskString(String text, NameKind kind) {
        if (kind == NameKind.HEADER && text.matches("(?s)[A-Za-z]{3,12} \\S.*+")) {
            int credential = text.indexOf(' ') + 1;
            return text.substring(0, credential) + maskString(text.substring(credential), NameKind.TOKEN);
        }
        return Values.isSecret(kind, text) ? SecretSpans.MASK : SecretSpans.mask(text);
    }

    private static JsonNode object(JsonNode object, NameKind outer) {
        var copy = NODES.objectNode();
        boolean changed = false;
        for (Map.Entry<String, JsonNode> field : object.properties()) {
            String name = field.getKey();
            NameKind kind = LABELLED.contains(name) ? labelledKind(object, outer) : NameKind.of(name);
            if (kind == NameKind.ORDINARY && outer != NameKind.ORDINARY) {
                kind = outer == NameKind.HEADER && !LABELS.contains(name) ? NameKind.TOKEN : NameKind.MAYBE;
            }
            String program = name.equals("args") ? object.path("command").stringValue("") : "";
            JsonNode masked = mask(field.getValue(), kind, program);
            String maskedName = SecretSpans.mask(name);
            changed |= !isSame(masked, field.getValue()) || !maskedName.equals(name);
            copy.set(maskedName, masked);
        }
        return changed ? copy : object;
    }

    /** For {"name": "DB_PASSWORD", "value": ...}. */
    private static NameKind labelledKind(JsonNode object, NameKind outer) {
        NameKind kind = outer;
        for (String label : LABELS) {
            NameKind named = NameKind.of(object.path(label).stringValue(""));
            kind = named.compareTo(kind) > 0 ? named : kind;
        }
        return kind;
    }

    /** Strings in a row are also read as a command line. */
    private static JsonNode array(JsonNode array, NameKind kind, String program) {
        var line = new StringBuilder(program);
        int[] starts = new int[array.size()];
        for (int i = 0; i < starts.length; i++) {
            String word = array.get(i).stringValue("");
            String quote =
                    word.contains(" ") || word.contains(";") || word.contains("&") || word.contains("|") ? "'" : "";
            starts[i] = line.append(' ').append(quote).length();
            line.append(word).append(quote);
        }
        BitSet secret = line.indexOf(" -") < 0 ? new BitSet() : SecretSpans.find(line.toString());
        boolean header = starts.length == 2 && isHeaderName(array.get(0).stringValue(""));
        var copy = NODES.arrayNode(starts.length);
        boolean changed = false;
        for (int i = 0; i < starts.length; i++) {
            JsonNode item = array.get(i);
            String word = item.stringValue("");
            String asArgument = SecretSpans.replace(word, secret.get(starts[i], starts[i] + word.length()));
            NameKind itemKind = header && i == 1 ? NameKind.of(array.get(0).stringValue()) : kind;
            JsonNode masked = mask(asArgument.equals(word) ? item : NODES.stringNode(asArgument), itemKind, "");
            changed |= !isSame(masked, item);
            copy.add(masked);
        }
        return changed ? copy : array;
    }

    private static boolean isHeaderName(String name) {
        return name.regionMatches(true, 0, "x-", 0, 2)
                || name.equalsIgnoreCase("authorization")
                || name.equalsIgnoreCase("cookie");
    }

    /** Comparing by value would read a deep tree once for each level. */
    @SuppressWarnings("ReferenceEquality")
    private static boolean isSame(JsonNode masked, JsonNode original) {
        return masked == original;
    }
}

package countersign.agent.install;

import countersign.text.BadInput;
import countersign.text.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Edits a JSON file that a person wrote. What does not change keeps its text, and what is new follows the file's style. */
final class JsonText {
    private static final String BYTE_ORDER_MARK = "\uFEFF";
    private static final Pattern FIRST_INDENT = Pattern.compile("\n([ \t]+)\"");
    private static final Pattern PRETTY_BREAK = Pattern.compile("\n( *)");

    /**
     * Where a value stands in the text.
     *
     * @param from where its key starts, if it has one, else as {@code start}
     */
    private record Span(@Nullable String key, int from, int start, int end, List<Span> children) {}

    private final String text;
    private final String newline;
    private final String unit;

    private JsonText(String text) {
        this.text = text;
        this.newline = text.contains("\r\n") ? "\r\n" : "\n";
        Matcher indent = FIRST_INDENT.matcher(text);
        this.unit = indent.find() ? indent.group(1) : "  ";
    }

    /** An absent or blank file counts as an empty object. Throws {@link BadInput} for anything else that is no object. */
    static String edit(@Nullable String file, Consumer<ObjectNode> change) {
        String content = file == null ? "" : file;
        String mark = content.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : "";
        String text = content.substring(mark.length());
        return mark + new JsonText(text.isBlank() ? "{}\n" : text).edit(change);
    }

    private String edit(Consumer<ObjectNode> change) {
        if (!(Json.parse(text) instanceof ObjectNode before)) {
            throw new BadInput("it must hold a JSON object");
        }
        ObjectNode after = before.deepCopy();
        change.accept(after);
        try (JsonParser parser = new JsonFactory().createParser(ObjectReadContext.empty(), text)) {
            parser.nextToken();
            Span root = scan(parser);
            return text.substring(0, root.start()) + rewrite(root, before, after, newline) + text.substring(root.end());
        }
    }

    private static Span scan(JsonParser parser) {
        int from = (int) parser.currentTokenLocation().getCharOffset();
        String key = null;
        if (parser.hasToken(JsonToken.PROPERTY_NAME)) {
            key = parser.currentName();
            parser.nextToken();
        }
        int start = (int) parser.currentTokenLocation().getCharOffset();
        List<Span> children = new ArrayList<>();
        if (parser.currentToken().isStructStart()) {
            while (!parser.nextToken().isStructEnd()) {
                children.add(scan(parser));
            }
        }
        int end;
        if (parser.hasToken(JsonToken.VALUE_STRING)) {
            parser.finishToken();
            end = (int) parser.currentLocation().getCharOffset();
        } else {
            // The parser has already read past the value of a key, so the token's own length has to say where it ends.
            end = (int) parser.currentTokenLocation().getCharOffset() + parser.getStringLength();
        }
        return new Span(key, from, start, end, children);
    }

    /** {@code margin} is the white space that stands before this value and its siblings. */
    private String rewrite(Span span, JsonNode before, JsonNode after, String margin) {
        if (before.equals(after)) {
            return text.substring(span.start(), span.end());
        }
        if (before.getNodeType() != after.getNodeType() || before.isEmpty() || after.isEmpty()) {
            return fresh(after, margin);
        }
        List<Span> children = span.children();
        String inner = text.substring(span.start() + 1, children.getFirst().from());
        String comma = children.size() > 1
                ? text.substring(children.get(0).end(), children.get(1).from())
                : "," + inner;
        Stream<String> parts = after.isObject()
                ? after.propertyStream().map(field -> member(span, before, field.getKey(), field.getValue(), inner))
                : after.valueStream().map(value -> element(span, before, value, inner));
        return text.charAt(span.start())
                + inner
                + parts.collect(Collectors.joining(comma))
                + text.substring(children.getLast().end(), span.end());
    }

    private String member(Span object, JsonNode before, String key, JsonNode value, String margin) {
        return object.children().stream()
                .filter(old -> key.equals(old.key()))
                .findFirst()
                .map(old -> text.substring(old.from(), old.start()) + rewrite(old, before.path(key), value, margin))
                .orElseGet(() -> Json.compact(Json.object().stringNode(key))
                        + (margin.isEmpty() ? ":" : ": ")
                        + fresh(value, margin));
    }

    private String element(Span array, JsonNode before, JsonNode value, String margin) {
        int index = before.valueStream().toList().indexOf(value);
        return index < 0 ? fresh(value, margin) : rewrite(array.children().get(index), value, value, margin);
    }

    private String fresh(JsonNode value, String margin) {
        if (!margin.contains("\n")) {
            return Json.compact(value);
        }
        String lineStart = newline + margin.substring(margin.lastIndexOf('\n') + 1);
        return PRETTY_BREAK
                .matcher(Json.pretty(value))
                .replaceAll(line -> lineStart + unit.repeat(line.group(1).length() / 2));
    }
}

package countersign.agent.install;

import countersign.text.BadInput;
import countersign.text.Json;
import countersign.text.Secrets;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A JSON file that a person wrote. In an edit, what does not change keeps its text, and what is new follows the file's style. */
public final class JsonText {
    private static final String BYTE_ORDER_MARK = "\uFEFF";
    private static final Pattern FIRST_INDENT = Pattern.compile("\n([ \t]+)\"");
    private static final Pattern PRETTY_BREAK = Pattern.compile("\n( *)");
    private static final Pattern LINE_END = Pattern.compile("[ \t]*+[\r\n]");

    /**
     * Where a value stands in the text.
     *
     * @param from where its key starts, if it has one, else as {@code start}
     */
    private record Span(int from, int start, int end, List<Span> children) {}

    private final String mark;
    private final String text;
    private final String bare;
    private final ObjectNode value;
    private final String newline;
    private final String unit;

    /** An absent or blank file counts as an empty object. Throws {@link BadInput} for anything else that is no object. */
    public JsonText(@Nullable String file, boolean comments) {
        String content = file == null ? "" : file;
        mark = content.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : "";
        text = content.substring(mark.length()).isBlank() ? "{}\n" : content.substring(mark.length());
        bare = comments ? Comments.blank(text) : text;
        if (!(Json.parse(bare) instanceof ObjectNode object)) {
            throw new BadInput("it must hold a JSON object");
        }
        value = object;
        newline = text.contains("\r\n") ? "\r\n" : "\n";
        Matcher indent = FIRST_INDENT.matcher(bare);
        unit = indent.find() ? indent.group(1) : "  ";
    }

    public ObjectNode value() {
        return value.deepCopy();
    }

    /** The text for showing. Variables and headers often hold secrets under names that do not say so, so all are masked. */
    public String masked() {
        return Secrets.mask(edit(settings -> {
            JsonNode safe = Secrets.mask(value());
            for (JsonNode named : Stream.of("env", "headers")
                    .flatMap(key -> safe.findValues(key).stream())
                    .toList()) {
                if (named instanceof ObjectNode values) {
                    List.copyOf(values.propertyNames()).forEach(name -> values.put(name, Secrets.MASK));
                }
            }
            settings.removeAll().setAll(safe.asObject());
        }));
    }

    /** The file's text after the change. No comment is lost: one inside a value that goes stays in its place. */
    String edit(Consumer<ObjectNode> change) {
        ObjectNode after = value();
        change.accept(after);
        // Only places are wanted here, and the parser refuses some escapes in a key that JavaScript takes.
        String unescaped = bare.replaceAll("\\\\.", "__");
        try (JsonParser parser = new JsonFactory().createParser(ObjectReadContext.empty(), unescaped)) {
            parser.nextToken();
            Span root = scan(parser);
            return mark
                    + text.substring(0, root.start())
                    + rewrite(root, value, after, newline)
                    + text.substring(root.end());
        }
    }

    private static Span scan(JsonParser parser) {
        int from = (int) parser.currentTokenLocation().getCharOffset();
        if (parser.hasToken(JsonToken.PROPERTY_NAME)) {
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
        return new Span(from, start, end, children);
    }

    /** {@code margin} is the white space that stands before this value and its siblings. */
    private String rewrite(Span span, JsonNode before, JsonNode after, String margin) {
        if (before.equals(after)) {
            return text.substring(span.start(), span.end());
        }
        if (before.getNodeType() != after.getNodeType() || !before.isContainer()) {
            return join(withComments("", span.start(), span.end(), ""), fresh(after, margin));
        }
        List<Span> children = span.children();
        List<String> keys = List.copyOf(before.propertyNames());
        String inner = children.isEmpty()
                ? margin + (margin.contains("\n") ? unit : "")
                : marginIn(text.substring(span.start() + 1, children.getFirst().from()));
        var parts = new StringJoiner(",");
        // The comments of children that went, which stay before whatever comes next.
        String carried = "";
        int position = span.start() + 1;
        int paired = 0;
        for (int i = 0; i < children.size(); i++) {
            Span child = children.get(i);
            String lead = join(carried, text.substring(position, child.from()));
            boolean last = i == children.size() - 1;
            int comma = last ? child.end() : bare.indexOf(',', child.end());
            position = last ? comma : comma + 1;
            JsonNode old = before.isArray() ? before.path(i) : before.path(keys.get(i));
            JsonNode now = before.isArray() ? successor(before, i, after.path(paired)) : after.path(keys.get(i));
            if (now.isMissingNode()) {
                carried = withComments(trimEnd(lead), child.from(), comma, inner);
            } else {
                parts.add(lead
                        + text.substring(child.from(), child.start())
                        + rewrite(child, old, now, inner)
                        + text.substring(child.end(), comma));
                carried = "";
                paired++;
            }
        }
        String tail = join(carried, text.substring(position, span.end() - 1));
        carried = trimEnd(tail);
        String closing = children.isEmpty() ? margin : tail.substring(carried.length());
        for (String added : added(before, after, paired, inner)) {
            parts.add(join(carried, inner + added));
            carried = "";
        }
        String body = parts + join(carried, closing);
        return text.charAt(span.start()) + (body.isBlank() ? "" : body) + text.charAt(span.end() - 1);
    }

    /** What takes an element's place: the next new one, unless that is an old one from further on. */
    private static JsonNode successor(JsonNode array, int index, JsonNode next) {
        boolean removed = !array.path(index).equals(next)
                && array.valueStream().skip(index).anyMatch(next::equals);
        return removed ? array.path(-1) : next;
    }

    private List<String> added(JsonNode before, JsonNode after, int paired, String margin) {
        if (after.isArray()) {
            return after.valueStream()
                    .skip(paired)
                    .map(element -> fresh(element, margin))
                    .toList();
        }
        return after.propertyStream()
                .filter(field -> !before.has(field.getKey()))
                .map(field -> Json.compact(value.stringNode(field.getKey()))
                        + (margin.isEmpty() ? ":" : ": ")
                        + fresh(field.getValue(), margin))
                .toList();
    }

    /** The line break and indent at the end of a gap, or its last spaces if it has no break there. */
    private String marginIn(String gap) {
        String space = gap.substring(trimEnd(gap).length());
        return space.contains("\n") ? newline + space.substring(space.lastIndexOf('\n') + 1) : space;
    }

    /** Other kinds of white space belong to a comment, and would be an error outside it. */
    private static String trimEnd(String gap) {
        int end = gap.length();
        while (end > 0 && " \t\r\n".indexOf(gap.charAt(end - 1)) >= 0) {
            end--;
        }
        return gap.substring(0, end);
    }

    private String withComments(String gap, int from, int to, String margin) {
        return Comments.in(text.substring(from, to)).stream().reduce(gap, (kept, next) -> join(kept, margin + next));
    }

    private String join(String gap, String next) {
        return gap + (Comments.isOpen(gap) && !LINE_END.matcher(next).lookingAt() ? newline : "") + next;
    }

    private String fresh(JsonNode node, String margin) {
        if (!margin.contains("\n")) {
            return Json.compact(node);
        }
        return PRETTY_BREAK
                .matcher(Json.pretty(node))
                .replaceAll(line -> margin + unit.repeat(line.group(1).length() / 2));
    }
}

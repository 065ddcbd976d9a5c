package countersign.agent.codex;

import countersign.text.Json;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * The tool calls in the JavaScript that Codex's {@code exec} tool runs. The script is read, never run.
 *
 * @param straight whether it has no branch, loop, function or handler, so that it made each call once if it completed
 */
record ExecScript(List<Call> calls, boolean straight) {
    /** @param input null unless it is written out, or is a constant's text */
    record Call(String tool, @Nullable JsonNode input) {}

    private static final Set<String> BRANCHING = Set.of(
            "if",
            "for",
            "while",
            "switch",
            "catch",
            "function",
            "return",
            "exit",
            "allSettled",
            "any",
            "race",
            "=>",
            "?",
            "&&",
            "||");

    static ExecScript read(String source) {
        List<JsToken> tokens = JsToken.split(source);
        var reader = new Reader(tokens);
        List<Call> calls = new ArrayList<>();
        int lastCall = 0;
        for (int i = 0; i < tokens.size(); i++) {
            if (reader.is(i, "const") && reader.is(i + 2, "=")) {
                reader.define(i + 1);
            } else if (reader.is(i, "tools")
                    && reader.is(i + 1, ".")
                    && reader.is(i + 3, "(")
                    && !reader.is(i - 1, ".")) {
                calls.add(new Call(tokens.get(i + 2).text(), reader.argument(i + 4)));
                lastCall = i;
            }
        }
        // What is done with the results afterwards does not decide whether a call was made, unless it swallows a
        // failure.
        boolean straight = IntStream.range(0, lastCall)
                        .noneMatch(i -> !tokens.get(i).isText()
                                && BRANCHING.contains(tokens.get(i).text()))
                && IntStream.range(0, tokens.size()).noneMatch(i -> reader.is(i, "catch"));
        return new ExecScript(calls, straight);
    }

    /** Reads literal values. Each method gives null for anything else. */
    private static final class Reader {
        private static final int MAX_DEPTH = 50;
        private static final Pattern SIMPLE = Pattern.compile("true|false|null|0|[1-9]\\d{0,17}");

        private final List<JsToken> tokens;
        private final Map<String, JsonNode> constants = new HashMap<>();
        private int at;

        Reader(List<JsToken> tokens) {
            this.tokens = tokens;
        }

        boolean is(int index, String code) {
            return index >= 0
                    && index < tokens.size()
                    && !tokens.get(index).isText()
                    && tokens.get(index).text().equals(code);
        }

        /** Only text is kept, since an object can be changed before it is used. */
        void define(int name) {
            at = name + 2;
            JsonNode value = value(0);
            constants.remove(tokens.get(name).text());
            if (value != null
                    && value.isString()
                    && (is(at, ";") || is(at, "const") || is(at, "await") || is(at, "text"))) {
                constants.put(tokens.get(name).text(), value);
            }
        }

        @Nullable
        JsonNode argument(int start) {
            at = start;
            JsonNode value = is(at, ")") ? Json.object() : value(0);
            take(",");
            return is(at, ")") ? value : null;
        }

        private @Nullable JsonNode value(int depth) {
            if (at >= tokens.size() || depth > MAX_DEPTH) {
                return null;
            }
            JsToken token = tokens.get(at++);
            if (token.isText()) {
                var text = new StringBuilder(token.text());
                while (is(at, "+")
                        && at + 1 < tokens.size()
                        && tokens.get(at + 1).isText()) {
                    text.append(tokens.get(at + 1).text());
                    at += 2;
                }
                return JsonNodeFactory.instance.stringNode(text.toString());
            }
            return switch (token.text()) {
                case "{" -> object(depth + 1);
                case "[" -> array(depth + 1);
                default ->
                    SIMPLE.matcher(token.text()).matches() ? Json.parse(token.text()) : constants.get(token.text());
            };
        }

        private @Nullable JsonNode object(int depth) {
            ObjectNode object = Json.object();
            while (!take("}")) {
                if (at >= tokens.size()) {
                    return null;
                }
                String name = tokens.get(at++).text();
                JsonNode value = take(":") ? value(depth) : constants.get(name);
                if (value == null || !(take(",") || is(at, "}"))) {
                    return null;
                }
                object.set(name, value);
            }
            return object;
        }

        private @Nullable JsonNode array(int depth) {
            ArrayNode array = Json.array();
            while (!take("]")) {
                JsonNode value = value(depth);
                if (value == null || !(take(",") || is(at, "]"))) {
                    return null;
                }
                array.add(value);
            }
            return array;
        }

        private boolean take(String code) {
            boolean found = is(at, code);
            at += found ? 1 : 0;
            return found;
        }
    }
}

package countersign.agent.codex;

import countersign.text.BadInput;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Reads the part of Starlark that rule files are written in: calls, strings, lists, names, {@code +} and {@code for}.
 * Any other statement costs only itself. A value is a {@code String} or a {@code List} of values.
 */
final class Starlark {
    sealed interface Statement {}

    /** An argument without a name is under its position. */
    record Call(String function, Map<String, Object> arguments) implements Statement {}

    record Unread(int line, String source, String why) implements Statement {}

    private record Line(int number, int indent, List<String> tokens) {}

    private static final Pattern TOKEN = Pattern.compile(
            "#[^\\n]*+|\\\\\\n|\\n|r?(?:\"\"\"(?:[^\"\\\\]++|\\\\.|\"(?!\"\"))*+\"\"\"|'''(?:[^'\\\\]++|\\\\.|'(?!''))*+'''"
                    + "|\"(?:[^\"\\\\\\n]++|\\\\.)*+\"|'(?:[^'\\\\\\n]++|\\\\.)*+')|\\w++|\\S",
            Pattern.DOTALL);
    private static final Pattern ESCAPE =
            Pattern.compile("\\\\(x\\p{XDigit}{2}|u\\p{XDigit}{4}|U000\\p{XDigit}{5}|[0-7]{1,3}|.)", Pattern.DOTALL);
    private static final int MAX_DEPTH = 20;
    private static final int MAX_STEPS = 100_000;
    private static final int MAX_SIZE = 100_000;

    private final Map<String, Object> names = new HashMap<>();
    private final List<Statement> statements = new ArrayList<>();
    private Deque<String> rest = new ArrayDeque<>();
    private int steps;

    private Starlark() {}

    static List<Statement> read(String text) {
        var reader = new Starlark();
        reader.run(lines(text.replaceFirst("^\uFEFF", "").replace("\r\n", "\n")), 0);
        return reader.statements;
    }

    /** A line goes on while a bracket is open, but not into the next rule, so that a missing one costs one rule. */
    private static List<Line> lines(String text) {
        List<Line> lines = new ArrayList<>();
        int number = 1;
        int start = 0;
        int open = 0;
        boolean fresh = true;
        for (Matcher found = TOKEN.matcher(text); found.find(); ) {
            String token = found.group();
            if (token.equals("\n") || token.equals(";")) {
                fresh |= open <= 0;
                start = token.equals("\n") ? found.end() : start;
            } else if (!token.startsWith("#") && !token.equals("\\\n")) {
                if (fresh || (found.start() == start && token.endsWith("_rule"))) {
                    int indent = 0;
                    while (Character.isWhitespace(text.charAt(start + indent))) {
                        indent++;
                    }
                    lines.add(new Line(number, indent, new ArrayList<>()));
                    open = 0;
                    fresh = false;
                }
                lines.getLast().tokens.add(token);
                open += "([{".contains(token) ? 1 : ")]}".contains(token) ? -1 : 0;
            }
            number += (int) token.chars().filter(c -> c == '\n').count();
        }
        return lines;
    }

    private void run(List<Line> lines, int depth) {
        int at = 0;
        while (at < lines.size()) {
            Line line = lines.get(at);
            int end = at + 1;
            while (line.tokens.contains(":") && end < lines.size() && lines.get(end).indent > line.indent) {
                end++;
            }
            try {
                statement(line, lines.subList(at + 1, end), depth);
            } catch (BadInput e) {
                List<String> tokens = lines.subList(at, end).stream()
                        .flatMap(each -> each.tokens.stream())
                        .toList();
                // It may have changed any name that it mentions, unless it is a rule.
                if (!tokens.getFirst().endsWith("_rule")) {
                    tokens.forEach(names::remove);
                }
                statements.add(new Unread(line.number, String.join(" ", tokens), String.valueOf(e.getMessage())));
            }
            at = end;
        }
    }

    private void statement(Line line, List<Line> body, int depth) {
        rest = new ArrayDeque<>(line.tokens);
        String first = next();
        if (first.equals("for")) {
            String name = next();
            expect("in");
            Object values = sum(0);
            expect(":");
            require(values instanceof List<?> && depth < MAX_DEPTH, "only a list can be looped over");
            List<Line> inner = rest.isEmpty() ? body : List.of(new Line(line.number, 0, List.copyOf(rest)));
            require(
                    inner.stream()
                            .flatMap(each -> each.tokens.stream())
                            .noneMatch(Set.of("break", "continue")::contains),
                    "the loop may end early");
            for (Object value : (List<?>) values) {
                require(++steps < MAX_STEPS, "it makes too many rules");
                names.put(name, value);
                run(inner, depth + 1);
            }
        } else if (take("=")) {
            Object value = sum(0);
            require(rest.isEmpty(), "it is more than strings and lists");
            names.put(first, value);
        } else if (!isString(first) || !rest.isEmpty()) {
            expect("(");
            Map<String, Object> arguments = arguments();
            require(rest.isEmpty(), "something follows the call");
            statements.add(new Call(first, arguments));
        }
    }

    private Map<String, Object> arguments() {
        Map<String, Object> arguments = new LinkedHashMap<>();
        while (!take(")")) {
            String name = next();
            if (!take("=")) {
                rest.push(name);
                name = String.valueOf(arguments.size());
            }
            require(arguments.put(name, sum(0)) == null, "an argument is given twice");
            require(take(",") || ")".equals(rest.peek()), "a comma or a closing parenthesis is missing");
        }
        return arguments;
    }

    private Object sum(int depth) {
        Object sum = value(depth);
        while (take("+")) {
            Object more = value(depth);
            if (sum instanceof List<?> left && more instanceof List<?> right) {
                sum = Stream.<Object>concat(left.stream(), right.stream()).toList();
            } else {
                require(sum instanceof String && more instanceof String, "it adds a string to a list");
                sum = (String) sum + more;
            }
            require(
                    (sum instanceof List<?> list ? list.size() : ((String) sum).length()) < MAX_SIZE,
                    "a value is too long");
        }
        return sum;
    }

    private Object value(int depth) {
        require(depth < MAX_DEPTH, "it is nested too deeply");
        String token = next();
        if (token.equals("(")) {
            Object inner = sum(depth + 1);
            expect(")");
            return inner;
        }
        if (token.equals("[")) {
            List<Object> list = new ArrayList<>();
            while (!take("]")) {
                list.add(sum(depth + 1));
                require(take(",") || "]".equals(rest.peek()), "a comma or a closing bracket is missing");
            }
            return list;
        }
        Object value = isString(token) ? text(token) : names.get(token);
        if (value == null) {
            throw new BadInput("it is more than strings, lists and names for them");
        }
        return value;
    }

    private static boolean isString(String token) {
        return token.length() > 1 && (token.endsWith("\"") || token.endsWith("'"));
    }

    private static String text(String token) {
        boolean raw = token.startsWith("r");
        String quoted = raw ? token.substring(1) : token;
        int quotes = quoted.startsWith("\"\"\"") || quoted.startsWith("'''") ? 3 : 1;
        String inner = quoted.substring(quotes, quoted.length() - quotes);
        return raw ? inner : ESCAPE.matcher(inner).replaceAll(escape -> Matcher.quoteReplacement(unescaped(escape)));
    }

    private static String unescaped(MatchResult escape) {
        String code = escape.group(1);
        if (code.charAt(0) >= '0' && code.charAt(0) <= '7') {
            return Character.toString(Integer.parseInt(code, 8));
        }
        if (code.length() > 2) {
            return Character.toString(Integer.parseInt(code.substring(1), 16));
        }
        int known = "ntrabfv\\'\"".indexOf(code);
        return known >= 0
                ? "\n\t\r\007\b\f\013\\'\"".substring(known, known + 1)
                : code.equals("\n") ? "" : escape.group();
    }

    private String next() {
        require(!rest.isEmpty(), "it ends too early");
        return rest.pop();
    }

    private boolean take(String token) {
        return token.equals(rest.peek()) && token.equals(rest.pop());
    }

    private void expect(String token) {
        require(take(token), "it is not a plain call, assignment or loop");
    }

    private static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new BadInput(otherwise);
        }
    }
}

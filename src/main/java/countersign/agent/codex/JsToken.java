package countersign.agent.codex;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A word, sign or string of JavaScript.
 *
 * @param isText whether it is a string whose value is known; {@code text} is then that value
 */
record JsToken(String text, boolean isText) {
    /** A regular expression, or a template with something computed in it. */
    private static final JsToken OPAQUE = new JsToken("`", false);

    private static final List<String> PAIRS = List.of("=>", "&&", "||", "??", "?.");
    private static final Pattern CODE_POINT =
            Pattern.compile("x(\\p{XDigit}{2})|u(\\p{XDigit}{4})|u\\{(10\\p{XDigit}{4}|\\p{XDigit}{1,5})}");

    /** Without comments. It never fails: what is not JavaScript gives tokens that mean nothing. */
    static List<JsToken> split(String source) {
        return new Scanner(source).all();
    }

    private static final class Scanner {
        private final String source;
        private final List<JsToken> tokens = new ArrayList<>();
        private int at;

        Scanner(String source) {
            this.source = source;
        }

        List<JsToken> all() {
            while (at < source.length()) {
                char c = source.charAt(at);
                if (Character.isWhitespace(c)) {
                    at++;
                } else if (c == '/' && (source.startsWith("//", at) || source.startsWith("/*", at))) {
                    String close = source.startsWith("//", at) ? "\n" : "*/";
                    int end = source.indexOf(close, at + 2);
                    at = end < 0 ? source.length() : end + close.length();
                } else if (c == '"' || c == '\'' || c == '`') {
                    tokens.add(string(c));
                } else if (c == '/'
                        && (tokens.isEmpty()
                                || "(,=:[!&&||?{;".contains(tokens.getLast().text()))) {
                    tokens.add(regularExpression());
                } else {
                    tokens.add(wordOrSign());
                }
            }
            return tokens;
        }

        private JsToken wordOrSign() {
            int start = at;
            while (at < source.length() && Character.isJavaIdentifierPart(source.charAt(at))) {
                at++;
            }
            if (at == start) {
                at += PAIRS.stream().anyMatch(pair -> source.startsWith(pair, start)) ? 2 : 1;
            }
            return new JsToken(source.substring(start, at), false);
        }

        private JsToken regularExpression() {
            boolean inClass = false;
            for (at++;
                    at < source.length() && source.charAt(at) != '\n' && (inClass || source.charAt(at) != '/');
                    at++) {
                char c = source.charAt(at);
                inClass = c == '[' || (inClass && c != ']');
                at += c == '\\' ? 1 : 0;
            }
            at++;
            return OPAQUE;
        }

        private JsToken string(char quote) {
            var text = new StringBuilder();
            boolean known = true;
            int braces = 0;
            for (at++; at < source.length(); ) {
                char c = source.charAt(at++);
                if (c == '\\' && at < source.length()) {
                    escape(text);
                } else if (braces > 0) {
                    braces += c == '{' ? 1 : c == '}' ? -1 : 0;
                } else if (c == quote) {
                    return known ? new JsToken(text.toString(), true) : OPAQUE;
                } else if (quote == '`' && c == '$' && source.startsWith("{", at)) {
                    known = false;
                    braces = 1;
                    at++;
                } else {
                    text.append(c);
                }
            }
            return OPAQUE;
        }

        private void escape(StringBuilder text) {
            char c = source.charAt(at++);
            int named = "nrtbfv0".indexOf(c);
            Matcher code = c == 'x' || c == 'u' ? CODE_POINT.matcher(source).region(at - 1, source.length()) : null;
            if (code != null && code.lookingAt()) {
                text.appendCodePoint(Integer.parseInt(code.group().replaceAll("[xu{}]", ""), 16));
                at = code.end();
            } else if (c != '\n') {
                text.append(named < 0 ? c : "\n\r\t\b\f\013\0".charAt(named));
            }
        }
    }
}

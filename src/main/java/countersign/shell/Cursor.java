package countersign.shell;

import java.util.List;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** A place in shell text. As in bash, a backslash and line feed vanish, except for the methods called raw. */
final class Cursor {
    static final int END = -1;

    final Findings findings;
    private final String text;
    private final IntUnaryOperator origin;
    private int at;

    Cursor(String text, Findings findings) {
        this(text, findings, IntUnaryOperator.identity());
    }

    private Cursor(String text, Findings findings, IntUnaryOperator origin) {
        this.text = text;
        this.findings = findings;
        this.origin = origin;
    }

    /** A cursor on text taken out of this one; {@code place} says where each of its offsets lies here. */
    Cursor inner(String inner, IntUnaryOperator place) {
        return new Cursor(inner, findings, place.andThen(origin));
    }

    int at() {
        return at;
    }

    int peek() {
        return peek(0);
    }

    int peek(int ahead) {
        int i = joined(at);
        for (int n = 0; n < ahead; n++) {
            i = joined(i + 1);
        }
        return i < text.length() ? text.charAt(i) : END;
    }

    int next() {
        at = joined(at);
        return nextRaw();
    }

    int nextRaw() {
        return at < text.length() ? text.charAt(at++) : END;
    }

    boolean take(String expected) {
        int i = at;
        for (int n = 0; n < expected.length(); n++) {
            i = joined(i);
            if (i >= text.length() || text.charAt(i++) != expected.charAt(n)) {
                return false;
            }
        }
        at = i;
        return true;
    }

    /** Takes the first of the choices that stands here. */
    @Nullable
    String takeAny(List<String> choices) {
        for (String choice : choices) {
            if (take(choice)) {
                return choice;
            }
        }
        return null;
    }

    /** Takes all up to the character, or to the end. */
    String rawUntil(char stop) {
        int found = text.indexOf(stop, at);
        int from = at;
        at = found < 0 ? text.length() : found;
        return since(from);
    }

    /** Returns whether any text is left. */
    boolean skipBlanks() {
        while (peek() == ' ' || peek() == '\t') {
            next();
        }
        at = joined(at);
        return at < text.length();
    }

    /** Whether a {@code ((} here closes with {@code ))}, which makes it arithmetic and not two subshells. */
    boolean atArithmetic() {
        if (peek() != '(' || peek(1) != '(') {
            return false;
        }
        int depth = 0;
        for (int i = at; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == '(') {
                findings.count(1);
                depth++;
            } else if (c == ')' && --depth == 1) {
                return text.startsWith(")", joined(i + 1));
            } else if (c == '\'' || c == '\\' || c == '"' || c == '`') {
                i = skipQuoted(i);
            }
        }
        // Unclosed either way. As arithmetic it is read to the end once, not once for each parenthesis.
        return true;
    }

    String since(int from) {
        return text.substring(from, at);
    }

    String rest() {
        return text.substring(at);
    }

    Span span(int from) {
        return new Span(origin.applyAsInt(from), origin.applyAsInt(at));
    }

    void highlight(Highlight.Kind kind, int from) {
        findings.add(kind, span(from));
    }

    void expect(boolean valid) {
        if (!valid) {
            findings.flaw(Script.Flaw.SYNTAX);
        }
    }

    private int skipQuoted(int open) {
        char quote = text.charAt(open);
        int i = open + 1;
        while (quote != '\\' && i < text.length() && text.charAt(i) != quote) {
            i += quote != '\'' && text.charAt(i) == '\\' ? 2 : 1;
        }
        return i;
    }

    private int joined(int from) {
        int i = from;
        while (i + 1 < text.length() && text.charAt(i) == '\\' && text.charAt(i + 1) == '\n') {
            i += 2;
        }
        return i;
    }
}

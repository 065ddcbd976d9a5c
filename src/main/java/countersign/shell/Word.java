package countersign.shell;

import java.util.List;

/**
 * A shell word.
 *
 * @param source as it was written
 * @param value with quotes and escapes removed; expansions stay as they were written
 * @param marks for each char of the value, how it was written
 * @param expansions in their order. A slice or a sum of words has none.
 */
public record Word(Span span, String source, String value, String marks, List<Expansion> expansions) {

    public static final char BARE = 'b';
    public static final char QUOTED = 'q';

    /** From {@code $"..."}, or from {@code $'...'} with an escape that shells and locales read differently. */
    static final char DECODED = 'd';

    /** An expansion that stays one word. */
    public static final char UNKNOWN = 'u';

    /** An expansion that may become any number of words. */
    public static final char SPLIT = 's';

    /** A star that stands for digits. */
    public static final char NUMBER = '0';

    /** A star that stands for a plain name, such as a commit's: neither an option nor a way out of a folder. */
    public static final char NAME = 'n';

    /** A wildcard that has been matched already, as in the variable of a loop over files. */
    public static final char MATCHED = 'm';

    /** A wildcard that stands for the files that a program found. It matches a leading dot, and two stars any depth. */
    public static final char FOUND = 'f';

    public Word(Span span, String source, String value, String marks) {
        this(span, source, value, marks, List.of());
    }

    /** A word that a program makes up from its arguments. */
    public static Word of(Span span, String value, char mark) {
        return new Word(span, value, value, String.valueOf(mark).repeat(value.length()));
    }

    /** Text from outside any script, such as a path. */
    public static Word literal(String value) {
        return of(new Span(0, 0), value, QUOTED);
    }

    private static boolean needsNoQuotes(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (!needsNoQuotes(text.charAt(i))) {
                return false;
            }
        }
        return !text.isEmpty();
    }

    /** Whether the character means the same with and without quotes, and cannot pass for a gap between words. */
    public static boolean needsNoQuotes(char c) {
        return (c > 0x7f && !Character.isWhitespace(c)) || Character.isLetterOrDigit(c) || "_-./:=@%+,".indexOf(c) >= 0;
    }

    /** Whether the program gets exactly {@link #value}. */
    public boolean isLiteral() {
        return !isComputed() && !isPattern();
    }

    /** Whether it holds a variable, a substitution or a dollar quote. */
    public boolean isComputed() {
        return isUnknown() || marks.indexOf(DECODED) >= 0;
    }

    /** Whether part of it is known only when it runs. */
    public boolean isUnknown() {
        return marks.indexOf(UNKNOWN) >= 0 || splits();
    }

    public boolean splits() {
        return marks.indexOf(SPLIT) >= 0;
    }

    /** Whether it holds a wildcard, a brace expansion or a tilde for a home folder. */
    public boolean isPattern() {
        return hasWildcard() || hasTilde();
    }

    public boolean hasWildcard() {
        int bracket = bare('[', 0);
        int brace = bare('{', 0);
        return marks.indexOf(NAME) >= 0
                || marks.indexOf(NUMBER) >= 0
                || marks.indexOf(MATCHED) >= 0
                || marks.indexOf(FOUND) >= 0
                || bare('*', 0) >= 0
                || bare('?', 0) >= 0
                || (bracket >= 0 && value.indexOf(']', bracket) >= 0)
                || (brace >= 0 && (value.indexOf(',', brace) >= 0 || value.indexOf("..", brace) >= 0));
    }

    /** One spelling for all that mean the same, and never the same for two that do not. */
    public String key() {
        if (!isLiteral()) {
            return source;
        }
        return needsNoQuotes(value) ? value : "'" + value.replace("'", "'\\''") + "'";
    }

    /** The last segment, if the word is a path. */
    public String name() {
        return value.substring(value.lastIndexOf('/') + 1);
    }

    /** The value with {@code *} for every stretch that is known only when it runs. */
    public String outline() {
        return outline('*');
    }

    /** The same, with another character for each star that is only a star. */
    public String outline(char quotedStar) {
        var out = new StringBuilder();
        boolean wild = hasWildcard();
        for (int i = 0; i < value.length(); i++) {
            char c = value.charAt(i);
            boolean bare = isActiveAt(i);
            int close = wild && bare && (c == '[' || c == '{') ? closing(i) : -1;
            if (i == 0 && marks.charAt(0) == BARE && c == '~') {
                out.append("/*");
                i = (value + "/").indexOf('/') - 1;
            } else if (isUnknownAt(i) || close >= 0 || (bare && (c == '*' || c == '?'))) {
                out.append(out.isEmpty() || out.charAt(out.length() - 1) != '*' ? "*" : "");
                i = Math.max(i, close);
            } else {
                out.append(c == '*' ? quotedStar : c);
            }
        }
        return out.toString();
    }

    /** The value as a shell would get it to read, with a variable standing in for what is unknown. */
    public String asCode() {
        var out = new StringBuilder();
        for (int i = 0; i < value.length(); i++) {
            if (!isUnknownAt(i) && !standsInAt(i)) {
                out.append(marks.charAt(i) == NUMBER ? '0' : value.charAt(i));
            } else if (i == 0 || marks.charAt(i - 1) != marks.charAt(i)) {
                out.append("${_}");
            }
        }
        return out.toString();
    }

    public Word slice(int from, int to) {
        return new Word(span, source, value.substring(from, to), marks.substring(from, to));
    }

    public Word plus(Word other) {
        return new Word(span, source, value + other.value, marks + other.marks);
    }

    /** The same text, written in another way. */
    public Word marked(char from, char to) {
        return new Word(span, source, value, marks.replace(from, to));
    }

    /** Whether a wildcard at this place would count as one. */
    public boolean isActiveAt(int i) {
        char mark = marks.charAt(i);
        return mark == BARE || mark == NAME || mark == NUMBER || mark == MATCHED || mark == FOUND;
    }

    /** Whether the program gets the text before this place as it stands. */
    public boolean startsLiterally(int length) {
        for (int i = 0; i < Math.min(length, value.length()); i++) {
            if (isUnknownAt(i)
                    || marks.charAt(i) == DECODED
                    || (isActiveAt(i) && "*?[{".indexOf(value.charAt(i)) >= 0 && hasWildcard())) {
                return false;
            }
        }
        return true;
    }

    /** Where the character next stands without quotes; -1 if nowhere. */
    public int bare(char c, int from) {
        int at = value.indexOf(c, from);
        while (at >= 0 && marks.charAt(at) != BARE) {
            at = value.indexOf(c, at + 1);
        }
        return at;
    }

    /** Where a bracket or brace ends at the latest; the end of its path segment if it is not closed there. */
    private int closing(int open) {
        int slash = value.indexOf('/', open);
        int limit = slash < 0 ? value.length() - 1 : slash - 1;
        char close = value.charAt(open) == '[' ? ']' : '}';
        for (int i = limit; i > open; i--) {
            if (value.charAt(i) == close) {
                return i;
            }
        }
        return limit;
    }

    /** Whether {@link #asCode} is all that a program would get, but for the value of numbers. */
    public boolean isReadable() {
        for (int i = 0; i < marks.length(); i++) {
            if (isUnknownAt(i) || standsInAt(i)) {
                return false;
            }
        }
        return true;
    }

    private boolean standsInAt(int i) {
        char mark = marks.charAt(i);
        return mark == NAME || mark == MATCHED || mark == FOUND;
    }

    public boolean isUnknownAt(int i) {
        return marks.charAt(i) == UNKNOWN || marks.charAt(i) == SPLIT;
    }

    private boolean hasTilde() {
        for (int at = bare('~', 0); at >= 0; at = bare('~', at + 1)) {
            if (at == 0 || value.charAt(at - 1) == '=' || value.charAt(at - 1) == ':') {
                return true;
            }
        }
        return false;
    }
}

package countersign.shell;

/**
 * A shell word.
 *
 * @param source as it was written
 * @param value with quotes and escapes removed; expansions stay as they were written
 * @param marks for each char of the value, how it was written
 */
public record Word(Span span, String source, String value, String marks) {
    static final char BARE = 'b';
    static final char QUOTED = 'q';
    /** From {@code $'...'} or {@code $"..."}, which shells and locales read differently. */
    static final char DECODED = 'd';
    /** An expansion that stays one word. */
    static final char UNKNOWN = 'u';
    /** An expansion that may become any number of words. */
    static final char SPLIT = 's';

    /** A word that a program makes up from its arguments. */
    static Word of(Span span, String value, char mark) {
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
        return bare('*', 0) >= 0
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
            boolean bare = marks.charAt(i) == BARE;
            int close = wild && bare && (c == '[' || c == '{') ? closing(i) : -1;
            if (i == 0 && bare && c == '~') {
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
    String asCode() {
        var out = new StringBuilder();
        for (int i = 0; i < value.length(); i++) {
            if (!isUnknownAt(i)) {
                out.append(value.charAt(i));
            } else if (i == 0 || !isUnknownAt(i - 1)) {
                out.append("${_}");
            }
        }
        return out.toString();
    }

    public Word slice(int from, int to) {
        return new Word(span, source, value.substring(from, to), marks.substring(from, to));
    }

    Word plus(Word other) {
        return new Word(span, source, value + other.value, marks + other.marks);
    }

    int bare(char c, int from) {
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

    private boolean isUnknownAt(int i) {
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

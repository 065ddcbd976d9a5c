package countersign.text.secret;

/** Where a value stands in a text, without its quotes. */
record Literal(int start, int end, boolean quoted) {
    /** Reads a quoted string, or else up to white space or one of {@code stops}. */
    static Literal at(String text, int at, String stops) {
        int open = at;
        while (open < at + 3 && text.startsWith("\\", open)) {
            open++;
        }
        if (open < text.length() && (text.charAt(open) == '"' || text.charAt(open) == '\'')) {
            String quote = text.substring(at, open + 1);
            return text.startsWith(quote.repeat(3), at) ? quoted(text, at, quote.repeat(3)) : quoted(text, at, quote);
        }
        int end = at;
        while (end < text.length()
                && text.charAt(end) > ' '
                && stops.indexOf(text.charAt(end)) < 0
                && !endsString(text, end)) {
            end++;
        }
        return new Literal(at, end, false);
    }

    /** Reads to the end of the line, or of the string that the line is in. */
    static Literal restOfLine(String text, int at) {
        int end = at;
        while (end < text.length() && text.charAt(end) != '\n' && text.charAt(end) != '\r' && !endsString(text, end)) {
            end++;
        }
        return new Literal(at, end, false);
    }

    String in(String text) {
        return text.substring(start, end);
    }

    private static Literal quoted(String text, int at, String quote) {
        int start = at + quote.length();
        // As in grep "password=" src, the quote closes a string that began before the name.
        if (quote.length() < 3 && start < text.length() && " \n\r,;)".indexOf(text.charAt(start)) >= 0) {
            return new Literal(start, start, true);
        }
        int end = start;
        while (end < text.length()
                && !text.startsWith(quote, end)
                && (quote.length() > 2 || text.charAt(end) != '\n')) {
            end += text.charAt(end) == '\\' ? 2 : 1;
        }
        return new Literal(start, Math.min(end, text.length()), true);
    }

    /** A quote inside a word, as in pa'ss, is part of it. */
    private static boolean endsString(String text, int at) {
        char next = at + 1 < text.length() ? text.charAt(at + 1) : ' ';
        return switch (text.charAt(at)) {
            case '"', '\'', '`' -> !Character.isLetterOrDigit(next) && text.charAt(Math.max(0, at - 1)) != '=';
            case '\\' -> next == 'n' || next == 'r' || next == '"';
            default -> false;
        };
    }
}

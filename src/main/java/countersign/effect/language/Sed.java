package countersign.effect.language;

/** Tells whether a sed program only edits the text that passes through it. */
public final class Sed {

    private static final String PLAIN = "{}=dDgGhHlnNpPqQxzF";

    private final String text;
    private int at;

    private Sed(String text) {
        this.text = text;
    }

    /** False also for a program that GNU's and BSD's sed could read differently. */
    public static boolean onlyEdits(String program) {
        return new Sed(program).commands();
    }

    private boolean commands() {
        for (skip(" \t\n;"); at < text.length(); skip(" \t\n;")) {
            if (!address()) {
                return false;
            }
            skip(" \t");
            if (peek() == ',') {
                at++;
                skip(" \t");
                if (!address()) {
                    return false;
                }
            }
            skip(" \t!");
            if (!command(next())) {
                return false;
            }
        }
        return true;
    }

    private boolean command(char command) {
        switch (command) {
            case 's', 'y' -> {
                char delimiter = next();
                boolean whole = delimited(delimiter, command == 's') && delimited(delimiter, false);
                skip("gpiImM0123456789 \t");
                return whole && ";\n}".indexOf(peek()) >= 0;
            }
            case 'a', 'i', 'c' -> {
                for (char c = next(); c != '\n'; c = next()) {
                    at += c == '\\' ? 1 : 0;
                }
            }
            case '#' -> {
                while (peek() != '\n') {
                    at++;
                }
            }
            case ':', 'b', 't', 'T' -> {
                skip(" ");
                while (Character.isLetterOrDigit(peek()) || peek() == '_') {
                    at++;
                }
                return ";\n}".indexOf(peek()) >= 0;
            }
            case 'q', 'Q', 'l' -> skip(" 0123456789");
            default -> {
                return PLAIN.indexOf(command) >= 0;
            }
        }
        return true;
    }

    private boolean address() {
        if (peek() != '/' && peek() != '\\') {
            skip("0123456789$~+");
            return true;
        }
        boolean whole = delimited(next() == '/' ? '/' : next(), true);
        skip("IM");
        return whole;
    }

    private boolean delimited(char delimiter, boolean regexp) {
        if ("\n\\[]".indexOf(delimiter) >= 0 || delimiter > '~') {
            return false;
        }
        for (char c = next(); c != '\n'; c = next()) {
            if (c == delimiter) {
                return true;
            }
            if (c == '\\') {
                at++;
            } else if (c == '[' && regexp && !bracket()) {
                return false;
            }
        }
        return false;
    }

    /** A delimiter inside brackets ends nothing, and a backslash there escapes nothing. */
    private boolean bracket() {
        at += peek() == '^' ? 1 : 0;
        at += peek() == ']' ? 1 : 0;
        for (char c = next(); c != '\n'; c = next()) {
            if (c == ']') {
                return true;
            }
            if (c == '[' && ":.=".indexOf(peek()) >= 0) {
                int end = text.indexOf(next() + "]", at);
                if (end < 0 || !text.substring(at, end).chars().allMatch(Character::isLetter)) {
                    return false;
                }
                at = end + 2;
            }
        }
        return false;
    }

    private void skip(String any) {
        while (at < text.length() && any.indexOf(text.charAt(at)) >= 0) {
            at++;
        }
    }

    private char peek() {
        return at < text.length() ? text.charAt(at) : '\n';
    }

    private char next() {
        char c = peek();
        at++;
        return c;
    }
}

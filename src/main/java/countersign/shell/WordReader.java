package countersign.shell;

import countersign.shell.Highlight.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Reads one word: its quotes, escapes and expansions.  */
final class WordReader {
    private static final String BREAKS = " \t\n;&|()<>";
    private static final Pattern UNUSUAL_ESCAPE = Pattern.compile("\\\\[^ntr]");
    private static final Pattern ARRAY = Pattern.compile("[A-Za-z_]\\w*\\+?=");

    private final Cursor in;
    private final int start;
    private final StringBuilder value = new StringBuilder();
    private final StringBuilder marks = new StringBuilder();

    private List<Expansion> expansions = new ArrayList<>();

    /** Of the substitution that was read last. */
    private List<Part> commands = List.of();

    private WordReader(Cursor in) {
        this.in = in;
        this.start = in.at();
    }

    static boolean startsWord(Cursor in) {
        return in.peek() != Cursor.END && (BREAKS.indexOf(in.peek()) < 0 || atProcess(in));
    }

    static Word word(Cursor in) {
        in.findings.count(1);
        var reader = new WordReader(in);
        while (startsWord(in)) {
            reader.piece();
        }
        if (in.peek() == '(' && ARRAY.matcher(reader.value).matches()) {
            reader.unknown(Word.UNKNOWN, reader::array);
        }
        return reader.toWord();
    }

    /** The whole of a here-document whose delimiter is not quoted. */
    static Word document(Cursor in) {
        var reader = new WordReader(in);
        reader.quoted(Cursor.END, Word.QUOTED);
        return reader.toWord();
    }

    /** An arithmetic command. */
    static Word arithmetic(Cursor in) {
        var reader = new WordReader(in);
        reader.unknown(Word.UNKNOWN, () -> {
            in.next();
            reader.enclosed('(', ')');
        });
        return reader.toWord();
    }

    private static boolean atProcess(Cursor in) {
        return (in.peek() == '<' || in.peek() == '>') && in.peek(1) == '(';
    }

    private Word toWord() {
        return new Word(in.span(start), in.since(start), value.toString(), marks.toString(), List.copyOf(expansions));
    }

    private void piece() {
        int from = in.at();
        if (atProcess(in)) {
            unknown(Word.UNKNOWN, () -> substitution(from));
        } else if (in.take("'")) {
            add(singleQuoted(), Word.QUOTED);
            in.highlight(Kind.STRING, from);
        } else if (in.take("\"")) {
            quoted('"', Word.QUOTED);
            in.highlight(Kind.STRING, from);
        } else if (in.take("$\"")) {
            quoted('"', Word.DECODED);
            in.highlight(Kind.STRING, from);
        } else if (in.take("$'")) {
            String escaped = escapedUntil('\'');
            add(Escapes.decode(escaped), UNUSUAL_ESCAPE.matcher(escaped).find() ? Word.DECODED : Word.QUOTED);
            in.highlight(Kind.STRING, from);
        } else if (in.take("\\")) {
            int escaped = in.nextRaw();
            add(escaped == Cursor.END ? '\\' : escaped, escaped == Cursor.END ? Word.DECODED : Word.QUOTED);
        } else if (!expansion(Word.SPLIT, false)) {
            add(in.next(), Word.BARE);
        }
    }

    private String singleQuoted() {
        String text = in.rawUntil('\'');
        in.expect(in.nextRaw() == '\'');
        return text;
    }

    private void quoted(int close, char mark) {
        while (in.peek() != close && in.peek() != Cursor.END) {
            if (in.take("\\")) {
                int escaped = in.nextRaw();
                if (escaped == Cursor.END || (escaped != close && "$`\\".indexOf(escaped) < 0)) {
                    add('\\', mark);
                }
                if (escaped != Cursor.END) {
                    add(escaped, mark);
                }
            } else if (!expansion(Word.UNKNOWN, close == '"')) {
                add(in.next(), mark);
            }
        }
        in.expect(in.next() == close);
    }

    private boolean expansion(char mark, boolean inQuotes) {
        int from = in.at();
        if (in.peek() == '`') {
            unknown(mark, () -> backticks(from, inQuotes));
            return true;
        }
        if (in.peek() != '$') {
            return false;
        }
        int next = in.peek(1);
        if (next == Cursor.END
                || next == ' '
                || next == '\n'
                || next == '"'
                || (mark == Word.UNKNOWN && "'/|)\\".indexOf(next) >= 0)) {
            return false;
        }
        int length = value.length();
        unknown(mark, () -> dollar(from));
        // "$@" and "${list[@]}" give many words in spite of their quotes.
        if (next != '(' && value.indexOf("@", length) >= 0) {
            marks.setCharAt(length, Word.SPLIT);
        }
        return true;
    }

    private void dollar(int from) {
        in.next();
        if (in.peek() == '(' && !in.atArithmetic()) {
            substitution(from);
            return;
        }
        if (in.take("(")) {
            enclosed('(', ')');
        } else if (in.take("[")) {
            enclosed('[', ']');
        } else if (in.take("{")) {
            // Both "${ list; }" and "${name@P}" run commands.
            in.expect(" \t\n|".indexOf(in.peek()) < 0);
            enclosed('}', '}');
            in.expect(!in.since(from).endsWith("@P}"));
        } else if ("@*#?$!-0123456789".indexOf(in.peek()) >= 0) {
            in.next();
        } else {
            while (in.peek() == '_' || (in.peek() < 0x80 && Character.isLetterOrDigit(in.peek()))) {
                in.next();
            }
        }
        in.highlight(Kind.VARIABLE, from);
    }

    /** Reads past the bracket that closes. Single quotes hide a bracket here, but not always a substitution. */
    private void enclosed(char open, char close) {
        int depth = 1;
        while (depth > 0 && in.peek() != Cursor.END) {
            int c = in.peek();
            if (c == close || c == open) {
                depth += in.next() == close ? -1 : 1;
            } else if (in.take("'")) {
                int from = in.at();
                String text = singleQuoted();
                in.findings.nested(() -> expansions.addAll(
                        document(in.inner(text, offset -> from + offset)).expansions()));
            } else if (close != '}' && atProcess(in)) {
                in.next();
            } else {
                piece();
            }
        }
        in.expect(depth == 0);
    }

    private void substitution(int from) {
        while (in.next() != '(') {
            in.findings.count(1);
        }
        commands = new ListReader(in, true).read();
        in.highlight(Kind.SUBSTITUTION, from);
    }

    private void backticks(int from, boolean inQuotes) {
        in.next();
        int first = in.at();
        String written = escapedUntil('`');
        var code = new StringBuilder();
        int[] places = new int[written.length() + 1];
        for (int i = 0; i < written.length(); i++) {
            places[code.length()] = first + i;
            char next = i + 1 < written.length() && written.charAt(i) == '\\' ? written.charAt(i + 1) : ' ';
            if (next == '\n') {
                i++;
            } else {
                boolean escape = "$`\\".indexOf(next) >= 0 || (inQuotes && next == '"');
                code.append(written.charAt(escape ? ++i : i));
            }
        }
        places[code.length()] = first + written.length();
        commands = new ListReader(in.inner(code.toString(), offset -> places[offset]), false).read();
        in.highlight(Kind.SUBSTITUTION, from);
    }

    private String escapedUntil(char close) {
        var text = new StringBuilder();
        int c = in.nextRaw();
        for (boolean escaped = false; c != Cursor.END && (c != close || escaped); c = in.nextRaw()) {
            text.append((char) c);
            escaped = !escaped && c == '\\';
        }
        in.expect(c == close);
        return text.toString();
    }

    private void array() {
        in.next();
        while (in.skipBlanks() && (startsWord(in) || in.peek() == '\n')) {
            if (in.peek() == '#') {
                in.rawUntil('\n');
            } else if (!in.take("\n")) {
                expansions.addAll(word(in).expansions());
            }
        }
        in.expect(in.take(")"));
    }

    /** Adds what the reading passes over, as it was written. */
    private void unknown(char mark, Runnable reading) {
        int from = in.at();
        int length = value.length();
        List<Expansion> outer = expansions;
        expansions = new ArrayList<>();
        in.findings.nested(reading);
        value.setLength(length);
        marks.setLength(length);
        outer.add(new Expansion(length, in.since(from), commands, List.copyOf(expansions)));
        expansions = outer;
        commands = List.of();
        add(in.since(from), mark);
    }

    private void add(int c, char mark) {
        value.append((char) c);
        marks.append(mark);
    }

    private void add(String text, char mark) {
        value.append(text);
        marks.repeat(mark, text.length());
    }
}

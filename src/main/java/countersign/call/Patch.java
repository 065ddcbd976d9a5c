package countersign.call;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A patch in Codex's format, line by line.
 *
 * @param doubtful whether it may touch other files than those that it names
 */
public record Patch(List<Line> lines, boolean doubtful) {

    public enum Kind {
        ADD,
        UPDATE,
        DELETE,
        MOVE,
        /** A line of a hunk, with its sign. */
        CHANGE,
        END_OF_FILE,
        /** The first or last line of the patch. */
        FRAME,
        OTHER;

        public boolean namesFile() {
            return this == ADD || this == UPDATE || this == DELETE || this == MOVE;
        }
    }

    /**
     * One line.
     *
     * @param text the path, where the line names a file; else the line as written
     * @param offset where the line starts in the patch
     * @param indented it names a file after blanks. Whether it counts depends on the version of Codex.
     */
    public record Line(Kind kind, String text, int offset, boolean indented) {}

    private static final String BEGIN = "*** Begin Patch";
    private static final String END = "*** End Patch";
    private static final Pattern HEADER =
            Pattern.compile("\\*\\*\\* (?:(Add|Update|Delete) File|Move to):\\s?(.*)", Pattern.DOTALL);

    /** Codex trims lines by Unicode's idea of a space, which is wider than Java's. */
    private static final Pattern SPACE = Pattern.compile("\\p{IsWhite_Space}");

    public static Patch read(String text) {
        List<Line> lines = new ArrayList<>();
        boolean doubtful = !trimmed(text).startsWith(BEGIN);
        for (int from = 0; from < text.length(); ) {
            int end = text.indexOf('\n', from);
            String written = text.substring(from, end < 0 ? text.length() : end);
            Line line = line(written, from);
            doubtful |= line.kind == Kind.OTHER && written.startsWith("***");
            lines.add(line);
            from += written.length() + 1;
        }
        return new Patch(lines, doubtful);
    }

    public static String adding(String path, String content) {
        var patch = new StringBuilder(BEGIN + "\n*** Add File: " + path + "\n");
        content.lines().forEach(line -> patch.append('+').append(line).append('\n'));
        return patch.append(END).toString();
    }

    public List<String> paths() {
        return lines.stream()
                .filter(line -> line.kind.namesFile())
                .map(Line::text)
                .toList();
    }

    /** The new file's text, if all that the patch does is to add one. */
    public Optional<String> addedText() {
        if (doubtful || lines.size() < 3 || lines.get(1).kind != Kind.ADD || lines.getLast().kind != Kind.FRAME) {
            return Optional.empty();
        }
        var content = new StringBuilder();
        for (Line line : lines.subList(2, lines.size() - 1)) {
            if (line.kind != Kind.CHANGE || !line.text.startsWith("+")) {
                return Optional.empty();
            }
            content.append(line.text, 1, line.text.length()).append('\n');
        }
        return Optional.of(content.toString());
    }

    public static String trimmed(String text) {
        Matcher space = SPACE.matcher(text);
        int from = 0;
        int to = text.length();
        while (from < to && space.region(from, from + 1).matches()) {
            from++;
        }
        while (from < to && space.region(to - 1, to).matches()) {
            to--;
        }
        return text.substring(from, to);
    }

    private static Line line(String written, int offset) {
        String mark = written.contains("***") ? trimmed(written) : "";
        Matcher header = HEADER.matcher(mark);
        if (header.matches()) {
            Kind kind = switch (header.group(1)) {
                case "Add" -> Kind.ADD;
                case "Update" -> Kind.UPDATE;
                case "Delete" -> Kind.DELETE;
                case null, default -> Kind.MOVE;
            };
            return new Line(kind, header.group(2), offset, !written.startsWith("***"));
        }
        Kind kind = written.isEmpty() || " +-".indexOf(written.charAt(0)) >= 0
                ? Kind.CHANGE
                : mark.equals("*** End of File")
                        ? Kind.END_OF_FILE
                        : mark.equals(BEGIN) || mark.equals(END) ? Kind.FRAME : Kind.OTHER;
        return new Line(kind, written, offset, false);
    }
}

package countersign.ui.code;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Text to show in a {@link CodeView}.
 *
 * @param spans in order, and not overlapping
 * @param margins one for each line, or empty to number the lines from 1
 */
public record Listing(String text, List<Span> spans, List<Margin> margins) {
    public static final Listing EMPTY = plain("");

    // Styles of rows.
    public static final String HEADING = "heading";
    public static final String REMARK = "remark";
    public static final String CONTEXT = "context";
    public static final String ADDED = "added";
    public static final String REMOVED = "removed";

    /** The style of the words that differ within a diff's line. */
    public static final String CHANGED = "changed";

    /** The style of a command that has a danger. */
    public static final String DANGER = "danger";

    /** Characters to draw in a style class. */
    public record Span(int start, int end, String style) {}

    /** What stands beside a line, and the style class of its row. */
    public record Margin(String label, String style) {}

    public static Listing plain(String text) {
        return new Listing(text, List.of(), List.of());
    }

    /** The listings one after the other, each under its heading. */
    public static Listing joined(List<String> headings, List<Listing> parts) {
        return concat(IntStream.range(0, parts.size())
                .boxed()
                .flatMap(i -> Stream.of(heading(headings.get(i)), parts.get(i)))
                .toList());
    }

    /** This listing, its offsets unchanged, and then another under a heading. */
    public Listing followedBy(String heading, Listing next) {
        return concat(List.of(this, heading(heading), next));
    }

    private static Listing heading(String line) {
        return new Listing(line, List.of(), List.of(new Margin("", HEADING)));
    }

    public static Listing concat(List<Listing> parts) {
        var text = new StringBuilder();
        List<Span> spans = new ArrayList<>();
        List<Margin> margins = new ArrayList<>();
        for (Listing part : parts) {
            int offset = text.append(margins.isEmpty() ? "" : "\n").length();
            text.append(part.text);
            part.spans.forEach(span -> spans.add(new Span(span.start + offset, span.end + offset, span.style)));
            IntStream.range(0, part.lineAt(part.text.length()))
                    .mapToObj(part::margin)
                    .forEach(margins::add);
        }
        return new Listing(text.toString(), spans, margins);
    }

    /** The line, from 1, that holds this offset. */
    public int lineAt(int offset) {
        int line = 1;
        for (int at = text.indexOf('\n'); at >= 0 && at < offset; at = text.indexOf('\n', at + 1)) {
            line++;
        }
        return line;
    }

    /** What the margin calls the line that holds this offset. */
    public String labelAt(int offset) {
        return margin(lineAt(offset) - 1).label().replaceAll("\\D", "");
    }

    Margin margin(int line) {
        return line < margins.size() ? margins.get(line) : new Margin(String.valueOf(line + 1), "plain");
    }

    /** How many characters the widest margin has. */
    int marginWidth() {
        return margins.isEmpty()
                ? String.valueOf(lineAt(text.length())).length()
                : margins.stream()
                        .mapToInt(margin -> margin.label().length())
                        .max()
                        .orElse(1);
    }

    boolean hasDanger(int from, int to) {
        return spans.subList(firstSpanAfter(from), spans.size()).stream()
                .takeWhile(span -> span.start() < to)
                .anyMatch(span -> span.style().equals(DANGER));
    }

    /** The index of the first span that ends after {@code offset}. */
    int firstSpanAfter(int offset) {
        int found = Collections.binarySearch(spans, new Span(offset, offset, ""), Comparator.comparingInt(Span::end));
        return found >= 0 ? found + 1 : -found - 1;
    }
}

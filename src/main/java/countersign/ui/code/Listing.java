package countersign.ui.code;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/**
 * Text to show in a {@link CodeView}.
 *
 * @param spans in order, and not overlapping
 * @param margins one for each line, or empty to number the lines from 1
 */
public record Listing(String text, List<Span> spans, List<Margin> margins) {
    public static final Listing EMPTY = plain("");

    /** Characters to draw in a style class. */
    public record Span(int start, int end, String style) {}

    /** What stands beside a line, and the style class of its row. */
    public record Margin(String label, String style) {}

    public static Listing plain(String text) {
        return new Listing(text, List.of(), List.of());
    }

    Margin margin(int line) {
        return line < margins.size() ? margins.get(line) : new Margin(String.valueOf(line + 1), "plain");
    }

    /** How many characters the widest margin has. */
    int marginWidth() {
        return margins.isEmpty()
                ? String.valueOf(text.chars().filter(c -> c == '\n').count() + 1)
                        .length()
                : margins.stream()
                        .mapToInt(margin -> margin.label().length())
                        .max()
                        .orElse(1);
    }

    /** The index of the first span that ends after {@code offset}. */
    int firstSpanAfter(int offset) {
        int found = Collections.binarySearch(spans, new Span(offset, offset, ""), Comparator.comparingInt(Span::end));
        return found >= 0 ? found + 1 : -found - 1;
    }
}

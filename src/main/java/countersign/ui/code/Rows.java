package countersign.ui.code;

import countersign.text.Visible;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;

/** A listing broken into rows of a given width. Only offsets are kept, so a huge text costs little more than itself. */
final class Rows {
    static final int TAB = 4;

    private final Listing listing;
    private final int marginWidth;
    private int[] starts = new int[16];
    private int[] lines = new int[16];
    private int count;

    /**
     * @param width in columns, margin included
     * @param columnsOf how many columns a character outside ASCII takes
     */
    Rows(Listing listing, int width, IntUnaryOperator columnsOf) {
        this.listing = listing;
        this.marginWidth = listing.marginWidth();
        wrap(Math.max(12, width - marginWidth), columnsOf);
    }

    Listing listing() {
        return listing;
    }

    int marginWidth() {
        return marginWidth;
    }

    int count() {
        return count;
    }

    int start(int row) {
        return starts[row];
    }

    /** Without the line feed. */
    int end(int row) {
        if (row + 1 == count) {
            return listing.text().length();
        }
        return starts[row + 1] - (lines[row + 1] == lines[row] ? 0 : 1);
    }

    /** From 0. */
    int line(int row) {
        return lines[row];
    }

    boolean continues(int row) {
        return row > 0 && lines[row - 1] == lines[row];
    }

    int rowAt(int offset) {
        int found = Arrays.binarySearch(starts, 0, count, offset);
        return found >= 0 ? found : -found - 2;
    }

    /** The first row that a diff changes, if only its heading and unchanged lines come before; else 0. */
    int firstChange() {
        for (int row = 1; row < count; row++) {
            if (is(row, Listing.ADDED) || is(row, Listing.REMOVED)) {
                return row;
            }
            if (lines[row] > 0 && !is(row, Listing.CONTEXT) && !is(row, Listing.REMARK)) {
                return 0;
            }
        }
        return 0;
    }

    /** How many rows there are without the unchanged lines that end a diff. */
    int countToRead() {
        int end = count;
        while (end > 0 && is(end - 1, Listing.CONTEXT)) {
            end--;
        }
        return end;
    }

    private boolean is(int row, String style) {
        return listing.margin(lines[row]).style().equals(style);
    }

    private void wrap(int columns, IntUnaryOperator columnsOf) {
        String text = listing.text();
        int line = 0;
        int used = 0;
        int afterSpace = 0;
        int usedAtSpace = 0;
        add(0, line);
        for (int at = 0; at < text.length(); ) {
            int c = text.codePointAt(at);
            int next = at + Character.charCount(c);
            if (c == '\n') {
                add(next, ++line);
                used = usedAtSpace = 0;
            } else {
                int needed = c == '\t'
                        ? TAB
                        : Visible.isHidden(c) ? Visible.escapeOf(c).length() : c < 0x7f ? 1 : columnsOf.applyAsInt(c);
                if (used > 0 && used + needed > columns) {
                    // Between words, unless that leaves half the row empty or does not make room.
                    boolean atSpace = usedAtSpace > columns / 2 && used - usedAtSpace + needed <= columns;
                    add(atSpace ? afterSpace : at, line);
                    used = atSpace ? used - usedAtSpace : 0;
                    usedAtSpace = 0;
                }
                used += needed;
                if (c == ' ') {
                    afterSpace = next;
                    usedAtSpace = used;
                }
            }
            at = next;
        }
    }

    private void add(int start, int line) {
        if (count == starts.length) {
            starts = Arrays.copyOf(starts, count * 2);
            lines = Arrays.copyOf(lines, count * 2);
        }
        starts[count] = start;
        lines[count++] = line;
    }
}

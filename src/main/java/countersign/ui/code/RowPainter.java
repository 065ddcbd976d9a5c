package countersign.ui.code;

import countersign.text.Visible;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import javafx.geometry.Insets;
import javafx.geometry.Pos;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.text.Font;
import javafx.scene.text.Text;

/** Builds the nodes of one row, in a fixed-width font whose measures it knows. */
final class RowPainter {
    static final double HEIGHT = 20;
    static final double GAP = 10;

    private static final Font FONT = Font.font("Monospaced", 13.5);
    private static final Map<Integer, Integer> COLUMNS = new ConcurrentHashMap<>();
    static final double COLUMN = measure("0000000000") / 10;

    private RowPainter() {}

    /** Measured, since a glyph from a fallback font can be of any width, and an overfull row would hide its end. */
    static int columnsOf(int codePoint) {
        return COLUMNS.computeIfAbsent(
                codePoint, c -> Math.max(1, (int) Math.ceil(measure(Character.toString(c)) / COLUMN - 0.02)));
    }

    static Region paint(Rows rows, int row) {
        Listing listing = rows.listing();
        Listing.Margin margin = listing.margin(rows.line(row));
        String label = rows.continues(row) ? "" : margin.label();
        var box = new HBox(text(" ".repeat(rows.marginWidth() - label.length()) + label, "margin"));
        HBox.setMargin(box.getChildren().getFirst(), new Insets(0, GAP, 0, GAP));
        box.setAlignment(Pos.CENTER_LEFT);
        box.setSnapToPixel(false);
        box.getStyleClass().add("row-" + margin.style());

        int at = rows.start(row);
        int end = rows.end(row);
        for (int i = listing.firstSpanAfter(at);
                i < listing.spans().size() && listing.spans().get(i).start() < end;
                i++) {
            Listing.Span span = listing.spans().get(i);
            int start = Math.max(at, span.start());
            append(box, listing.text().substring(at, start), "plain");
            at = Math.min(end, span.end());
            append(box, listing.text().substring(start, at), span.style());
        }
        append(box, listing.text().substring(at, end), "plain");
        return box;
    }

    private static void append(HBox box, String piece, String style) {
        var run = new StringBuilder();
        piece.codePoints().forEach(c -> {
            if (c == '\t') {
                run.append(" ".repeat(Rows.TAB));
            } else if (Visible.isHidden(c)) {
                flush(box, run, style);
                box.getChildren().add(backed(text(Visible.escapeOf(c), "escape"), "escape"));
            } else {
                run.appendCodePoint(c);
            }
        });
        flush(box, run, style);
    }

    private static void flush(HBox box, StringBuilder run, String style) {
        if (!run.isEmpty()) {
            Text text = text(run.toString(), style);
            box.getChildren()
                    .add(style.equals(Listing.CHANGED) || style.equals(Listing.DANGER) ? backed(text, style) : text);
            run.setLength(0);
        }
    }

    /** A text has no background of its own. */
    private static Region backed(Text text, String style) {
        var box = new StackPane(text);
        box.setSnapToPixel(false);
        box.getStyleClass().add(style + "-box");
        return box;
    }

    private static Text text(String content, String style) {
        var text = new Text(content);
        text.setFont(FONT);
        text.getStyleClass().addAll("code-text", "code-" + style);
        return text;
    }

    private static double measure(String content) {
        var text = new Text(content);
        text.setFont(FONT);
        return text.getLayoutBounds().getWidth();
    }
}

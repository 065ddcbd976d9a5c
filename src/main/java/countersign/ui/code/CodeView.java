package countersign.ui.code;

import countersign.text.Visible;
import countersign.text.Words;
import countersign.ui.common.Nodes;
import countersign.ui.common.Shortcut;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import javafx.application.Platform;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.geometry.Orientation;
import javafx.scene.AccessibleRole;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollBar;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Region;
import javafx.scene.shape.Rectangle;

/**
 * Shows a listing of any size. It wraps instead of scrolling sideways and draws only the rows in view. When they do not
 * all fit, the last ones stay pinned below a line that counts the rest, so padding cannot push an ending out of sight.
 */
public final class CodeView extends Region {
    private static final double PAD = 6;
    private static final double BAR = 12;
    private static final int MIN_ROWS = 4;
    private static final int MAX_PREFERRED_ROWS = 60;
    private static final int PINNED_ROWS = 2;

    /** With less room than this, one row is pinned. */
    private static final int ROOMY = 8;

    /** A longer text is wrapped off the window's thread. */
    private static final int MAX_WRAPPED_AT_ONCE = 100_000;

    private final ObjectProperty<Listing> listing = new SimpleObjectProperty<>(Listing.EMPTY);
    private final Pane sheet = new Pane();
    private final ScrollBar bar = new ScrollBar();
    private final Rectangle clip = new Rectangle();
    private Rows rows = new Rows(Listing.EMPTY, 0, RowPainter::columnsOf);
    private int columns;
    private boolean wrapping;

    /** Until the person scrolls, the view keeps a diff's first change in sight. */
    private boolean scrolled;

    private List<Object> painted = List.of();

    public CodeView() {
        getStyleClass().add("code-view");
        setFocusTraversable(true);
        setAccessibleRole(AccessibleRole.TEXT);
        bar.setOrientation(Orientation.VERTICAL);
        sheet.setManaged(false);
        sheet.setClip(clip);
        getChildren().addAll(sheet, bar);
        bar.valueProperty().subscribe(this::paint);
        bar.addEventFilter(MouseEvent.MOUSE_PRESSED, _ -> scrolled = true);
        listing.subscribe(this::reset);
        setOnMousePressed(_ -> requestFocus());
        setOnKeyPressed(this::scrollByKey);
        setOnScroll(wheel -> {
            if (bar.isVisible()) {
                scrollTo(bar.getValue() - wheel.getDeltaY() / RowPainter.HEIGHT * 1.5);
                wheel.consume();
            }
        });
    }

    public ObjectProperty<Listing> listingProperty() {
        return listing;
    }

    /** The height that shows this many rows. */
    public static double heightOf(int rows) {
        return rows * RowPainter.HEIGHT + 2 * PAD;
    }

    /** Scrolls to the row that holds this offset of the text. */
    public void reveal(int offset) {
        scrollTo(rows.rowAt(offset) - 1);
    }

    @Override
    public Orientation getContentBias() {
        return Orientation.HORIZONTAL;
    }

    @Override
    protected double computePrefWidth(double height) {
        return 200;
    }

    @Override
    protected double computeMinHeight(double width) {
        return heightFor(width, MIN_ROWS);
    }

    @Override
    protected double computePrefHeight(double width) {
        return heightFor(width, MAX_PREFERRED_ROWS);
    }

    @Override
    protected void layoutChildren() {
        wrapFor(getWidth());
        int room = room();
        bar.setVisible(rows.count() > room);
        bar.setMax(Math.max(0, rows.count() - room));
        bar.setVisibleAmount(bar.getMax() * room / rows.count());
        bar.setBlockIncrement(Math.max(1, room - PINNED_ROWS - 1));
        if (!scrolled) {
            bar.setValue(Math.min(firstRowToShow(room), bar.getMax()));
        }
        bar.resizeRelocate(getWidth() - BAR, 1, BAR - 2, getHeight() - 2);
        sheet.resizeRelocate(1, PAD, getWidth() - 2 - (bar.isVisible() ? BAR : 0), getHeight() - 2 * PAD);
        clip.setWidth(sheet.getWidth());
        clip.setHeight(sheet.getHeight());
        paint();
    }

    private void reset() {
        columns = 0;
        scrolled = false;
        rows = new Rows(Listing.EMPTY, 0, RowPainter::columnsOf);
        bar.setValue(0);
        setAccessibleText(Visible.block(Visible.shorten(listing.get().text(), 2000)));
        requestLayout();
    }

    private double heightFor(double width, int limit) {
        wrapFor(width);
        boolean large = listing.get().text().length() > MAX_WRAPPED_AT_ONCE;
        return heightOf(large ? limit : Math.min(rows.count(), limit));
    }

    private void wrapFor(double width) {
        int wanted = (int) ((width - 2 * RowPainter.GAP - BAR - 4) / RowPainter.COLUMN);
        if (wanted <= 0 || wanted == columns) {
            return;
        }
        Listing shown = listing.get();
        if (shown.text().length() <= MAX_WRAPPED_AT_ONCE) {
            columns = wanted;
            rows = new Rows(shown, wanted, RowPainter::columnsOf);
        } else if (!wrapping) {
            wrapping = true;
            var _ = CompletableFuture.supplyAsync(() -> new Rows(shown, wanted, RowPainter::columnsOf))
                    .thenAcceptAsync(wrapped -> adopt(wrapped, wanted), Platform::runLater);
        }
    }

    private void adopt(Rows wrapped, int width) {
        wrapping = false;
        if (wrapped.listing().equals(listing.get())) {
            rows = wrapped;
            columns = width;
        }
        requestLayout();
    }

    private int room() {
        return Math.max(1, (int) ((getHeight() - 2 * PAD) / RowPainter.HEIGHT + 0.01));
    }

    private void paint() {
        int room = Math.min(room(), rows.count());
        int first = Math.clamp(Math.round(bar.getValue()), 0, rows.count() - room);
        List<Object> state = List.of(rows, first, room, sheet.getWidth());
        if (state.equals(painted)) {
            return;
        }
        painted = state;
        int beyond = rows.countToRead() - first - room;
        int fold = beyond > 0 ? foldSlot(room) : room;
        List<Region> nodes = new ArrayList<>();
        for (int slot = 0; slot < room; slot++) {
            Region node = slot == fold
                    ? fold(first + slot, beyond + 1)
                    : RowPainter.paint(rows, first + slot + (slot > fold ? beyond : 0));
            node.setManaged(false);
            node.resizeRelocate(0, slot * RowPainter.HEIGHT, sheet.getWidth(), RowPainter.HEIGHT);
            nodes.add(node);
        }
        sheet.getChildren().setAll(nodes);
        // Nodes made during a layout pass would otherwise be drawn unstyled for one frame.
        sheet.applyCss();
        nodes.forEach(Region::layout);
    }

    /** The first row to show, so that unchanged lines take no room from a diff's changes. */
    private int firstRowToShow(int room) {
        int change = rows.firstChange();
        int toSeeAll = Math.max(0, rows.countToRead() - room);
        if (toSeeAll <= change) {
            return toSeeAll;
        }
        return change + 2 <= foldSlot(room) ? 0 : change;
    }

    private static int foldSlot(int room) {
        return room < 3 ? room : room - 1 - (room < ROOMY ? 1 : PINNED_ROWS);
    }

    private Region fold(int from, int hidden) {
        boolean danger = rows.listing().hasDanger(rows.start(from), rows.end(from + hidden - 1));
        Label fold = Nodes.label(
                Words.count(hidden, "more row") + (danger ? ", with a danger" : "")
                        + ": scroll to read them. It ends with:",
                "code-fold");
        fold.setOnMouseClicked(_ -> scrollTo(bar.getValue() + bar.getBlockIncrement()));
        return fold;
    }

    private void scrollByKey(KeyEvent key) {
        double by = switch (key.getCode()) {
            case UP -> -1;
            case DOWN -> 1;
            case PAGE_UP -> -bar.getBlockIncrement();
            case PAGE_DOWN -> bar.getBlockIncrement();
            case HOME -> -bar.getMax();
            case END -> bar.getMax();
            default -> 0;
        };
        if (by != 0) {
            scrollTo(bar.getValue() + by);
            key.consume();
        } else if (Shortcut.COPY.matches(key)) {
            Clipboard.getSystemClipboard()
                    .setContent(Map.of(DataFormat.PLAIN_TEXT, listing.get().text()));
        }
    }

    private void scrollTo(double row) {
        scrolled = true;
        bar.setValue(Math.clamp(row, 0, bar.getMax()));
    }
}

package countersign.ui.common;

import atlantafx.base.theme.Styles;
import java.util.Arrays;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import javafx.beans.binding.Bindings;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.TraversalDirection;
import javafx.scene.control.Button;
import javafx.scene.control.Control;
import javafx.scene.control.Label;
import javafx.scene.control.Labeled;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.TextArea;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.shape.Rectangle;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.javafx.FontIcon;

/** Short ways to build the controls that are made in code: list cells, and rows that depend on data. */
public final class Nodes {
    private Nodes() {}

    public static Label label(String text, String... styles) {
        var label = new Label(text);
        label.getStyleClass().addAll(styles);
        return label;
    }

    /** A label that takes as many lines as it needs. */
    public static Label paragraph(String text, String... styles) {
        Label label = label(text, styles);
        label.setWrapText(true);
        label.setMinHeight(Region.USE_PREF_SIZE);
        return label;
    }

    /** A label that never gives up width to its neighbours. */
    public static Label tag(String text, String... styles) {
        return rigid(label(text, styles));
    }

    public static FontIcon icon(Ikon icon, String... styles) {
        var node = new FontIcon(icon);
        node.getStyleClass().addAll(styles);
        return node;
    }

    public static Button button(String text, Runnable action, String... styles) {
        var button = new Button(text);
        button.setMnemonicParsing(false);
        button.getStyleClass().addAll(styles);
        button.setOnAction(_ -> action.run());
        return rigid(button);
    }

    public static Button iconButton(Ikon icon, String name, Runnable action) {
        Button button = button("", action, Styles.BUTTON_ICON, Styles.FLAT, Styles.SMALL);
        button.setGraphic(icon(icon));
        button.setAccessibleText(name);
        tip(button, name);
        return button;
    }

    /** A tooltip is a window with a scene of its own, so it is made only when the pointer comes. */
    public static void tip(Control control, String text) {
        control.setAccessibleHelp(text);
        control.addEventHandler(MouseEvent.MOUSE_ENTERED, _ -> {
            if (control.getTooltip() == null) {
                control.setTooltip(longTip(text));
            }
        });
    }

    /** A label that has no room for its text shows all of it to the pointer. */
    public static void tipWhenCut(Label label) {
        label.setOnMouseEntered(_ -> label.setTooltip(label.isTextTruncated() ? longTip(label.getText()) : null));
    }

    public static Tooltip longTip(String text) {
        var tip = new Tooltip(text);
        tip.setWrapText(true);
        tip.setMaxWidth(640);
        tip.setShowDuration(javafx.util.Duration.INDEFINITE);
        return tip;
    }

    public static HBox row(double spacing, Node... children) {
        var row = new HBox(spacing, children);
        row.setAlignment(Pos.CENTER_LEFT);
        return row;
    }

    /** Lets the node take the spare width of its row, and be the first to give it back. */
    public static <T extends Region> T stretched(T node) {
        HBox.setHgrow(node, Priority.ALWAYS);
        node.setMinWidth(0);
        node.setMaxWidth(Double.MAX_VALUE);
        return node;
    }

    public static <T extends Region> T rigid(T node) {
        node.setMinWidth(Region.USE_PREF_SIZE);
        return node;
    }

    /** Keeps children that do not fit from being drawn over the neighbours. */
    public static void clip(Region region) {
        var clip = new Rectangle();
        clip.widthProperty().bind(region.widthProperty());
        clip.heightProperty().bind(region.heightProperty());
        region.setClip(clip);
    }

    /** A text area otherwise types the Tab, and so traps the focus. */
    public static void letTabLeave(TextArea area) {
        area.addEventFilter(KeyEvent.KEY_PRESSED, key -> {
            if (key.getCode() == KeyCode.TAB) {
                area.requestFocusTraversal(key.isShiftDown() ? TraversalDirection.PREVIOUS : TraversalDirection.NEXT);
                key.consume();
            }
        });
    }

    /** A node that is not shown takes no room either. */
    public static void showWhen(Node node, ObservableValue<Boolean> condition) {
        node.visibleProperty().bind(condition);
        node.managedProperty().bind(condition);
    }

    public static void show(Node node, boolean shown) {
        node.setVisible(shown);
        node.setManaged(shown);
    }

    /** The label shows the text, and is gone while there is none. */
    public static void showText(Labeled label, ObservableValue<String> text) {
        label.textProperty().bind(text);
        showWhen(label, text.map(value -> !value.isEmpty()).orElse(false));
    }

    /** Selects exactly the items that have one of these keys. */
    public static <T, K> void select(ListView<T> list, Set<K> keys, Function<T, K> key) {
        int[] rows = IntStream.range(0, list.getItems().size())
                .filter(row -> keys.contains(key.apply(list.getItems().get(row))))
                .toArray();
        list.getSelectionModel().clearSelection();
        if (rows.length > 0) {
            list.getSelectionModel().selectIndices(rows[0], Arrays.copyOfRange(rows, 1, rows.length));
        }
    }

    /** Draws each item with {@code view}, at the list's width, so that long text is cut and never scrolls sideways. */
    public static <T> void cells(ListView<T> list, Function<T, Node> view, Function<T, String> spoken) {
        ListKeys.startAtFirstRow(list);
        list.setCellFactory(_ -> new ListCell<>() {
            @Override
            protected void updateItem(@Nullable T item, boolean empty) {
                // A list hands a cell the same item several times in one layout.
                boolean drawn = item != null && item.equals(getItem());
                super.updateItem(item, empty);
                if (drawn) {
                    return;
                }
                setPrefWidth(0);
                setGraphic(empty || item == null ? null : view.apply(item));
                setAccessibleText(empty || item == null ? null : spoken.apply(item));
            }
        });
    }

    /** The value in words, and empty while there is no value. */
    public static <T> ObservableValue<String> textOf(ObservableValue<@Nullable T> value, Function<T, String> words) {
        return Bindings.createStringBinding(
                () -> {
                    T now = value.getValue();
                    return now == null ? "" : words.apply(now);
                },
                value);
    }
}

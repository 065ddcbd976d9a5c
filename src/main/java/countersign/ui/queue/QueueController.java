package countersign.ui.queue;

import atlantafx.base.theme.Styles;
import countersign.gate.Pending;
import countersign.ui.common.ListKeys;
import countersign.ui.common.Nodes;
import countersign.ui.common.Shortcut;
import countersign.ui.queue.QueueViewModel.Row;
import countersign.ui.queue.board.BoardPane;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import javafx.beans.binding.Bindings;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.fxml.FXML;
import javafx.scene.Parent;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.SelectionMode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** Binds the list of waiting calls to its view-model. */
public final class QueueController {

    private final QueueViewModel model;
    private final Glances glances;
    private final Runnable goCompact;
    private final BoardPane board;

    /** Whether the person has put the board in the place of the card. */
    final BooleanProperty boardAsked = new SimpleBooleanProperty();

    /** Set while the list is made to follow the model, so that its own selection events are not taken for the person's. */
    private boolean following;

    /** The list scrolls only when the card turns to another call, so an arrival never moves it under the pointer. */
    private @Nullable Pending scrolledTo;

    @FXML
    private VBox listPanel;

    @FXML
    private HBox header;

    @FXML
    private Label count;

    @FXML
    private ListView<Row> calls;

    @FXML
    private VBox cardPanel;

    @FXML
    private StackPane detail;

    QueueController(QueueViewModel model, Glances glances, BoardPane board, Runnable goCompact) {
        this.board = board;
        this.glances = glances;
        this.model = model;
        this.goCompact = goCompact;
    }

    @FXML
    void initialize() {
        Button compact = Nodes.iconButton(
                Feather.MINIMIZE_2, Shortcut.COMPACT.after("Compact window, always on top"), goCompact);
        compact.setId("compact");
        header.getChildren().addAll(Nodes.stretched(new HBox()), compact);
        ListKeys.startAtFirstRow(calls);
        calls.setCellFactory(_ -> new CallCell(glances));
        model.rows.subscribe(this::follow);
        model.selected.subscribe(this::follow);
        calls.getSelectionModel().setSelectionMode(SelectionMode.MULTIPLE);
        calls.getSelectionModel().getSelectedItems().subscribe(() -> {
            List<Pending> chosen = chosen();
            if (!following && !chosen.isEmpty()) {
                scrolledTo = chosen.getFirst();
                model.select(chosen);
            }
        });
        count.textProperty().bind(Bindings.size(model.rows).asString("%,d"));
        placeBoard();
    }

    /** The board stands where the card would, and gives way whenever the calls or the choice among them change. */
    private void placeBoard() {
        detail.getChildren().add(board);
        board.visibleProperty().bind(Bindings.isEmpty(model.rows).or(boardAsked));
        board.visibleProperty().subscribe((_, visible) -> {
            // Left alone, the focus would move on to one of the card's answers.
            if (!visible && board.isFocusWithin()) {
                (calls.getScene() == null ? cardPanel : calls).requestFocus();
            }
        });
        model.rows.subscribe(() -> boardAsked.set(false));
        model.selected.subscribe((_, _) -> boardAsked.set(false));
        calls.addEventFilter(MouseEvent.MOUSE_PRESSED, _ -> boardAsked.set(false));
    }

    private Button boardButton() {
        Button button = Nodes.button("", () -> boardAsked.set(!boardAsked.get()), Styles.FLAT);
        button.setId("show-board");
        button.setWrapText(true);
        button.setMinHeight(Region.USE_PREF_SIZE);
        button.setGraphic(Nodes.icon(Feather.ACTIVITY));
        button.textProperty()
                .bind(Bindings.when(boardAsked).then("Back to the call").otherwise(board.tally));
        Nodes.tip(button, "Show what each live conversation is doing");
        Nodes.showWhen(
                button,
                Bindings.isNotEmpty(model.rows).and(button.textProperty().isNotEmpty()));
        return Nodes.stretched(button);
    }

    /** Adds what an empty Queue does not show. */
    void place(Parent receipts, Parent card, Parent inForce) {
        cardPanel.getChildren().addFirst(receipts);
        var holder = new StackPane(card);
        holder.setMinHeight(0);
        holder.visibleProperty().bind(board.visibleProperty().not());
        detail.getChildren().add(holder);
        listPanel.getChildren().addAll(calls, boardButton(), inForce);
    }

    void focus() {
        calls.requestFocus();
    }

    boolean press(KeyEvent key) {
        return Shortcut.run(key, Map.of(Shortcut.PREVIOUS_CALL, () -> move(-1), Shortcut.NEXT_CALL, () -> move(1)));
    }

    private void move(int step) {
        if (model.rows.isEmpty()) {
            return;
        }
        int index = Math.clamp(calls.getSelectionModel().getSelectedIndex() + (long) step, 0, model.rows.size() - 1);
        model.select(List.of(model.rows.get(index).pending()));
    }

    private void follow() {
        following = true;
        if (!calls.getItems().equals(model.rows)) {
            calls.getItems().setAll(model.rows);
            glances.keepOnly(model.rows.stream().map(Row::pending).collect(Collectors.toSet()));
        }
        if (!chosen().equals(model.selected.get())) {
            Nodes.select(calls, Set.copyOf(model.selected.get()), Row::pending);
        }
        following = false;
        List<Pending> chosen = chosen();
        if (chosen.size() == 1 && !chosen.getFirst().equals(scrolledTo)) {
            scrolledTo = chosen.getFirst();
            calls.scrollTo(Math.max(0, calls.getSelectionModel().getSelectedIndex() - 1));
        }
    }

    private List<Pending> chosen() {
        return calls.getSelectionModel().getSelectedItems().stream()
                .filter(Objects::nonNull)
                .map(Row::pending)
                .toList();
    }
}

package countersign.ui.queue.board;

import atlantafx.base.theme.Styles;
import countersign.call.ConversationId;
import countersign.gate.board.Board;
import countersign.ui.common.EmptyState;
import countersign.ui.common.ListKeys;
import countersign.ui.common.Nodes;
import countersign.ui.common.Poll;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import javafx.beans.binding.Bindings;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableBooleanValue;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import javafx.css.PseudoClass;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;

/** What each live conversation is doing. Nothing on it moves, so that it costs nothing while nothing happens. */
public final class BoardPane extends VBox {
    private static final Duration AGEING = Duration.ofSeconds(20);
    private static final int LINE_HEIGHT = 28;
    private static final int MAX_LINES = 5;

    public final StringProperty tally = new SimpleStringProperty("");

    private final Board board;
    private final ObservableList<Board.Row> rows = FXCollections.observableArrayList();
    private final ListView<Board.Row> list = new ListView<>();
    private final Label heading = Nodes.tag("", Styles.TITLE_4);
    private final ObservableBooleanValue noCard;
    private final Poll ages = new Poll(this, AGEING, this::age);

    public BoardPane(
            Board board, ObservableBooleanValue noCard, ObservableBooleanValue compact, Consumer<ConversationId> open) {
        this.board = board;
        this.noCard = noCard;
        list.setId("board");
        list.getStyleClass().add("rows");
        list.setAccessibleText("Live conversations");

        list.setMinHeight(0);
        list.setOnKeyPressed(key -> {
            Board.Row row = list.getSelectionModel().getSelectedItem();
            if (key.getCode() == KeyCode.ENTER && row != null) {
                open.accept(row.id());
            }
        });
        ListKeys.startAtFirstRow(list);
        compact.subscribe(strip -> {
            list.setFixedCellSize(strip ? LINE_HEIGHT : USE_COMPUTED_SIZE);
            pseudoClassStateChanged(PseudoClass.getPseudoClass("strip"), strip);
            list.setCellFactory(_ -> new BoardCell(strip, open));
        });

        Label count = Nodes.label("", "caption");
        count.textProperty().bind(tally);
        HBox header = Nodes.row(12, heading, Nodes.stretched(count));
        header.getStyleClass().add("panel-header");
        var empty = new EmptyState(
                "fth-inbox",
                "Nothing is waiting",
                "Calls appear here when a connected agent needs your answer.\nTo connect or check one, open Agents in the side bar.");
        var nobody = Bindings.isEmpty(rows);
        Nodes.showWhen(header, nobody.not().and(Bindings.not(compact)));
        Nodes.showWhen(list, nobody.not());
        Nodes.showWhen(empty, nobody.and(Bindings.not(compact)));
        setVgrow(list, Priority.ALWAYS);
        setVgrow(empty, Priority.ALWAYS);
        getChildren().addAll(header, list, empty);
        getStyleClass().add("board");
        setMinHeight(0);
        noCard.subscribe(this::refresh);
        visibleProperty().subscribe(() -> {
            fill();
            age();
        });
    }

    public ObservableList<Board.Row> rows() {
        return rows;
    }

    /** The height that it takes in the strip. */
    public ObservableValue<Number> stripHeight() {
        return Bindings.min(Bindings.size(rows), MAX_LINES)
                .multiply(LINE_HEIGHT)
                .add(2);
    }

    public void setShown(boolean shown) {
        ages.setRunning(shown);
        if (shown) {
            refresh();
            age();
        }
    }

    public void refresh() {
        List<Board.Row> now = board.rows();
        if (!now.equals(rows)) {
            rows.setAll(now);
        }
        fill();
        tally.set(BoardWords.tally(rows));
        boolean quiet =
                noCard.get() && rows.stream().noneMatch(row -> row.doing().isInTerminal());
        heading.setText(quiet ? "Nothing is waiting" : "Live conversations");
    }

    /** Not while a card hides it, since JavaFX lays out a hidden list too. The selection stays with its conversation. */
    private void fill() {
        if (isVisible() && !rows.equals(list.getItems())) {
            Board.Row chosen = list.getSelectionModel().getSelectedItem();
            list.getItems().setAll(rows);
            Nodes.select(list, chosen == null ? Set.<ConversationId>of() : Set.of(chosen.id()), Board.Row::id);
        }
    }

    private void age() {
        if (isVisible() && !list.getItems().isEmpty()) {
            list.refresh();
        }
    }
}

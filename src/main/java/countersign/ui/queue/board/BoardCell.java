package countersign.ui.queue.board;

import atlantafx.base.theme.Styles;
import countersign.call.ConversationId;
import countersign.gate.board.Board;
import countersign.gate.board.Doing;
import countersign.ui.common.Nodes;
import java.time.Instant;
import java.util.function.Consumer;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.input.MouseButton;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** A live conversation on the board; in the strip, on one line. */
final class BoardCell extends ListCell<Board.Row> {
    private static final int MAX_NAME_WIDTH = 260;

    private final ObservableValue<Boolean> compact;

    BoardCell(ObservableValue<Boolean> compact, Consumer<ConversationId> open) {
        this.compact = compact;
        setPrefWidth(0);
        setOnMouseClicked(click -> {
            // The second click of a double click on an answer lands here, once its card has gone.
            if (getItem() != null && click.getButton() == MouseButton.PRIMARY && click.getClickCount() == 1) {
                open.accept(getItem().id());
            }
        });
    }

    @Override
    protected void updateItem(Board.@Nullable Row row, boolean empty) {
        super.updateItem(row, empty);
        if (row == null) {
            setGraphic(null);
            setAccessibleText(null);
            return;
        }
        String since = BoardWords.since(row, Instant.now());
        setGraphic(compact.getValue() ? line(row, since) : block(row, since));
        setAccessibleText(String.join(
                ", ",
                BoardWords.who(row),
                row.branch(),
                row.title(),
                row.doing().words(),
                since,
                row.asks()));
    }

    private static Node line(Board.Row row, String since) {
        Label who = Nodes.label(BoardWords.who(row), Styles.TEXT_BOLD);
        who.setMaxWidth(MAX_NAME_WIDTH);
        Label title = Nodes.stretched(Nodes.label(row.title(), "caption"));
        title.setPrefWidth(0);
        return Nodes.row(8, who, title, state(row.doing()), Nodes.tag(since, "caption"));
    }

    private static Node block(Board.Row row, String since) {
        Label branch = Nodes.stretched(Nodes.label(row.branch(), "caption", "workplace"));
        // It takes only the room that the agent and the project leave.
        branch.setPrefWidth(0);
        branch.setGraphic(Nodes.icon(Feather.GIT_BRANCH));
        Nodes.show(branch, !row.branch().isEmpty());
        Label title = Nodes.label(row.title());
        Label asks = Nodes.label(row.asks(), "asks");
        Nodes.show(asks, !row.asks().isEmpty());
        Nodes.tipWhenCut(title);
        Nodes.tipWhenCut(asks);
        var about = new VBox(1, Nodes.row(10, Nodes.label(BoardWords.who(row), Styles.TEXT_BOLD), branch), title, asks);
        var state = new VBox(2, state(row.doing()), Nodes.tag(since, "caption"));
        state.setAlignment(Pos.TOP_RIGHT);
        return new HBox(16, Nodes.stretched(about), Nodes.rigid(state));
    }

    private static Label state(Doing doing) {
        String tone = switch (doing) {
            case WAITING_HERE -> "here";
            case QUESTION, PLAN, PROMPT -> "terminal";
            case FINISHED -> "finished";
            case WORKING, INTERRUPTED, SILENT, READY -> "plain";
        };
        Label chip = Nodes.tag(doing.words(), "chip", tone);
        chip.setGraphic(Nodes.icon(
                switch (doing) {
                    case WAITING_HERE -> Feather.INBOX;
                    case QUESTION, PLAN, PROMPT -> Feather.TERMINAL;
                    case FINISHED -> Feather.CHECK;
                    case INTERRUPTED -> Feather.PAUSE;
                    case WORKING -> Feather.ACTIVITY;
                    case SILENT -> Feather.HELP_CIRCLE;
                    case READY -> Feather.CIRCLE;
                }));
        return chip;
    }
}

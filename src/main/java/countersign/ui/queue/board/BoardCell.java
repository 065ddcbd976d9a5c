package countersign.ui.queue.board;

import atlantafx.base.theme.Styles;
import countersign.call.ConversationId;
import countersign.gate.board.Board;
import countersign.gate.board.Doing;
import countersign.ui.common.Nodes;
import java.time.Instant;
import java.util.function.Consumer;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.input.MouseButton;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** A live conversation on the board; in the strip, on one line. The list measures fifty at each change, so it keeps its nodes. */
final class BoardCell extends ListCell<Board.Row> {
    private static final int MAX_NAME_WIDTH = 260;

    private final Label who = Nodes.label("", Styles.TEXT_BOLD);
    private final Label branch = Nodes.stretched(Nodes.label("", "caption", "workplace"));
    private final Label title = Nodes.label("");
    private final Label asks = Nodes.label("", "asks");
    private final Label state = Nodes.tag("", "chip", "plain");
    private final FontIcon sign = new FontIcon();
    private final Label since = Nodes.tag("", "caption");
    private final Node content;

    BoardCell(boolean strip, Consumer<ConversationId> open) {
        state.setGraphic(sign);
        content = strip ? line() : block();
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
        who.setText(BoardWords.who(row));
        branch.setText(row.branch());
        Nodes.show(branch, !row.branch().isEmpty());
        title.setText(row.title());
        asks.setText(row.asks());
        Nodes.show(asks, !row.asks().isEmpty());
        since.setText(BoardWords.since(row, Instant.now()));
        show(row.doing());
        setGraphic(content);
        setAccessibleText(String.join(
                ", ", who.getText(), row.branch(), row.title(), state.getText(), since.getText(), row.asks()));
    }

    private Node line() {
        who.setMaxWidth(MAX_NAME_WIDTH);
        title.getStyleClass().add("caption");
        title.setPrefWidth(0);
        return Nodes.row(8, who, Nodes.stretched(title), state, since);
    }

    private Node block() {
        // It takes only the room that the agent and the project leave.
        branch.setPrefWidth(0);
        branch.setGraphic(Nodes.icon(Feather.GIT_BRANCH));
        Nodes.tipWhenCut(title);
        Nodes.tipWhenCut(asks);
        var about = new VBox(1, Nodes.row(10, who, branch), title, asks);
        var right = new VBox(2, state, since);
        right.setAlignment(Pos.TOP_RIGHT);
        return new HBox(16, Nodes.stretched(about), Nodes.rigid(right));
    }

    private void show(Doing doing) {
        String tone = switch (doing) {
            case WAITING_HERE -> "here";
            case QUESTION, PLAN, PROMPT -> "terminal";
            case FINISHED -> "finished";
            case WORKING, INTERRUPTED, SILENT, READY -> "plain";
        };
        if (!state.getStyleClass().getLast().equals(tone)) {
            state.getStyleClass().set(state.getStyleClass().size() - 1, tone);
        }
        state.setText(doing.words());
        sign.setIconCode(
                switch (doing) {
                    case WAITING_HERE -> Feather.INBOX;
                    case QUESTION, PLAN, PROMPT -> Feather.TERMINAL;
                    case FINISHED -> Feather.CHECK;
                    case INTERRUPTED -> Feather.PAUSE;
                    case WORKING -> Feather.ACTIVITY;
                    case SILENT -> Feather.HELP_CIRCLE;
                    case READY -> Feather.CIRCLE;
                });
    }
}

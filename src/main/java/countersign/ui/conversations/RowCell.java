package countersign.ui.conversations;

import countersign.grant.Side;
import countersign.ui.common.GrantLabel;
import countersign.ui.common.Nodes;
import java.util.Locale;
import java.util.function.IntConsumer;
import javafx.scene.Group;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Draws a conversation in the list. */
final class RowCell extends ListCell<Row> {
    private final IntConsumer reached;

    RowCell(IntConsumer reached) {
        this.reached = reached;
        setPrefWidth(0);
    }

    static Node state(Row.State state) {
        return switch (state) {
            case LIVE -> Nodes.tag("Live", "chip", "live");
            case ENDED -> Nodes.tag("Ended", "chip");
            case DAMAGED -> Nodes.tag("Unreadable", "chip", "damaged");
            case UNKNOWN -> new Group();
        };
    }

    @Override
    protected void updateItem(@Nullable Row row, boolean empty) {
        if (row == null || !row.equals(getItem())) {
            setGraphic(row == null ? null : view(row));
            setAccessibleText(row == null ? null : row.spoken());
        }
        super.updateItem(row, empty);
        if (row != null) {
            reached.accept(getIndex());
        }
    }

    private static Node view(Row row) {
        HBox title = Nodes.row(6, Nodes.stretched(Nodes.label(row.label(), "row-title")));
        if (row.state() != Row.State.ENDED) {
            title.getChildren().add(state(row.state()));
        }
        String doing = row.state() == Row.State.ENDED ? "Ended" : row.doing();
        String when = doing.isEmpty() ? row.when() : doing + " · " + row.when();
        return new VBox(
                title,
                Nodes.label(row.origin(), "caption"),
                Nodes.row(
                        8,
                        Nodes.stretched(Nodes.label(when, "caption")),
                        count(Side.ALLOW, row.allows()),
                        count(Side.DENY, row.denies())));
    }

    private static Label count(Side side, int count) {
        Label label = Nodes.tag(String.format(Locale.ENGLISH, "%,d", count), "tally");
        label.setGraphic(GrantLabel.sign(side));
        Nodes.show(label, count > 0);
        return label;
    }
}

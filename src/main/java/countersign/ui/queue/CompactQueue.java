package countersign.ui.queue;

import atlantafx.base.theme.Styles;
import countersign.ui.common.Nodes;
import countersign.ui.common.Shortcut;
import javafx.beans.property.BooleanProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.SplitPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The Queue with its card alone: the list gives way to one line that counts the calls and leads back. */
final class CompactQueue {
    private final SplitPane split;
    private final Node list;
    private final VBox root;
    private double divider;

    CompactQueue(SplitPane split, ObservableValue<String> waiting, BooleanProperty compact) {
        this.split = split;
        this.list = split.getItems().getFirst();
        Label count = Nodes.label("", "caption");
        count.textProperty().bind(waiting);
        Button back = Nodes.button("Full window", () -> compact.set(false), Styles.FLAT, Styles.SMALL);
        back.setId("full-window");
        back.setGraphic(Nodes.icon(Feather.MAXIMIZE_2));
        Nodes.tip(back, Shortcut.COMPACT.after("Back to the full window"));
        HBox bar = Nodes.row(8, Nodes.stretched(count), back);
        bar.getStyleClass().add("compact-bar");
        Nodes.showWhen(bar, compact);
        VBox.setVgrow(split, Priority.ALWAYS);
        split.setMinHeight(0);
        root = new VBox(bar, split);
        root.getStylesheets().setAll(split.getStylesheets());
        compact.subscribe((_, alone) -> showList(!alone));
    }

    Parent root() {
        return root;
    }

    private void showList(boolean shown) {
        if (shown) {
            split.getItems().addFirst(list);
            split.setDividerPositions(divider);
        } else {
            divider = split.getDividerPositions()[0];
            split.getItems().remove(list);
        }
    }
}

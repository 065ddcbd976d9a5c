package countersign.ui.queue;

import atlantafx.base.theme.Styles;
import countersign.call.ToolCall;
import countersign.gate.Conversation;
import countersign.gate.Pending;
import countersign.text.Visible;
import countersign.ui.common.Nodes;
import countersign.ui.queue.QueueViewModel.Row;
import countersign.ui.reading.Edits;
import java.nio.file.Path;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** A waiting call, under its conversation if it is the first. The list measures fifty at each change, so it keeps its nodes. */
final class CallCell extends ListCell<Row> {
    private static final int MAX_COUNTED = 20_000;

    private final Label who = Nodes.label("", Styles.TEXT_BOLD);
    private final Label count = Nodes.tag("", "count");
    private final Label title = Nodes.label("", "caption");
    private final Label tool = Nodes.label("", "caption");
    private final Label gist = Nodes.label("", "mono");
    private final VBox heading = new VBox(Nodes.row(6, Nodes.stretched(who), count), title);
    private final VBox content;

    CallCell() {
        var call = new VBox(1, tool, gist);
        call.getStyleClass().add("call");
        heading.getStyleClass().add("heading");
        content = new VBox(heading, call);
        setGraphic(content);
        setPrefWidth(0);
    }

    @Override
    protected void updateItem(@Nullable Row row, boolean empty) {
        super.updateItem(row, empty);
        content.setVisible(row != null);
        if (row == null) {
            setAccessibleText(null);
            return;
        }
        Pending pending = row.pending();
        tool.setText(Visible.line(pending.call().name(), 80));
        gist.setText(gistOf(pending));
        setAccessibleText(tool.getText() + " " + gist.getText());
        Nodes.show(heading, row.heading() > 0);
        if (row.heading() > 0) {
            Conversation conversation = pending.conversation();
            who.setText(conversation.id().agentName() + " · "
                    + Visible.line(conversation.project().name(), 60));
            count.setText(String.valueOf(row.heading()));
            title.setText(conversation.label());
        }
    }

    private static String gistOf(Pending pending) {
        Path root = pending.conversation().project().root();
        ToolCall call = pending.call();
        // Counting the lines of a large change would hold the window up.
        return Visible.line(call.keys().call().length() > MAX_COUNTED ? call.gist() : Edits.gist(call, root), 120);
    }
}

package countersign.ui.queue;

import atlantafx.base.theme.Styles;
import countersign.gate.Conversation;
import countersign.gate.Pending;
import countersign.text.Visible;
import countersign.ui.common.Nodes;
import countersign.ui.queue.Glances.Glance;
import countersign.ui.queue.QueueViewModel.Row;
import java.util.List;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.layout.VBox;
import javafx.util.Subscription;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** A waiting call, under its conversation if it is the first. The list measures fifty at each change, so it keeps its nodes. */
final class CallCell extends ListCell<Row> {

    private final Label who = Nodes.label("", Styles.TEXT_BOLD);
    private final Label count = Nodes.tag("", "count");
    private final Label where = Nodes.label("", "caption", "workplace");
    private final Label title = Nodes.label("", "caption");
    private final Label tool = Nodes.label("", "caption");
    private final Label dangers = Nodes.tag("", "dangers");
    private final Label gist = Nodes.label("", "mono");
    private final VBox heading = new VBox(Nodes.row(6, Nodes.stretched(who), count), title, where);
    private final VBox content;
    private final Glances glances;
    private Subscription following = Subscription.EMPTY;

    CallCell(Glances glances) {
        this.glances = glances;
        where.setGraphic(Nodes.icon(Feather.GIT_BRANCH));
        dangers.setGraphic(Nodes.icon(Feather.ALERT_TRIANGLE));
        var call = new VBox(1, Nodes.row(6, tool, dangers), gist);
        call.getStyleClass().add("call");
        heading.getStyleClass().add("heading");
        content = new VBox(heading, call);
        setGraphic(content);
        setPrefWidth(0);
    }

    @Override
    protected void updateItem(@Nullable Row row, boolean empty) {
        super.updateItem(row, empty);
        following.unsubscribe();
        content.setVisible(row != null);
        if (row == null) {
            setAccessibleText(null);
            return;
        }
        Pending pending = row.pending();
        tool.setText(Visible.line(pending.call().name(), 80));
        following = glances.of(pending).subscribe(this::show);
        Nodes.show(heading, row.heading() > 0);
        if (row.heading() > 0) {
            Conversation conversation = pending.conversation();
            who.setText(conversation.id().agentName() + " · "
                    + Visible.line(conversation.project().name(), 60));
            count.setText(String.valueOf(row.heading()));
            title.setText(conversation.label());
        }
    }

    private void show(Glance glance) {
        List<String> all = glance.warnings();
        gist.setText(glance.gist());
        // These keep their room, so that the rows do not move when they are filled in.
        where.setText(glance.workplace().line());
        where.setVisible(!where.getText().isEmpty());
        dangers.setVisible(!all.isEmpty());
        dangers.setText(all.isEmpty() ? "" : all.getFirst() + (all.size() > 1 ? " +" + (all.size() - 1) : ""));
        setAccessibleText(String.join(". ", all) + (all.isEmpty() ? "" : ". ") + tool.getText() + " " + gist.getText());
    }
}

package countersign.ui.activity;

import static java.util.stream.Collectors.joining;

import atlantafx.base.theme.Styles;
import countersign.history.calls.RecordedCall;
import countersign.text.Visible;
import countersign.text.Words;
import countersign.ui.common.Nodes;
import java.util.Map;
import java.util.Set;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** Draws a row of the list. Its nodes are kept from row to row, since styling new ones is most of what a list costs. */
final class RowCell extends ListCell<ListRow> {
    private static final int MAX_GIST = 300;
    private static final int NAMED_READS = 6;

    private final Map<Long, RuleStatus> statuses;
    private final ObservableValue<Set<Long>> waiting;
    private @Nullable Lines lines;

    RowCell(Map<Long, RuleStatus> statuses, ObservableValue<Set<Long>> waiting) {
        this.statuses = statuses;
        this.waiting = waiting;
        setPrefWidth(0);
    }

    @Override
    protected void updateItem(@Nullable ListRow row, boolean empty) {
        super.updateItem(row, empty);
        redraw();
    }

    /** Also for when the row is the same, but its call has begun to wait or its grant has gone. */
    void redraw() {
        ListRow row = isEmpty() ? null : getItem();
        if (row != null && lines == null) {
            lines = new Lines();
            setGraphic(lines);
        }
        if (lines != null) {
            lines.setVisible(row != null);
            setAccessibleText(row == null ? null : lines.show(row));
        }
    }

    private final class Lines extends VBox {
        private final Label tool = Nodes.tag("", "text-bold", "tool");
        private final Label gist = Nodes.label("", "mono");
        private final Label danger = Nodes.tag("", "chip", "danger-mark");
        private final OutcomeLabel outcome = new OutcomeLabel();
        private final Label cause = Nodes.label("", "cause");
        private final Label status = Nodes.tag("", "chip");
        private final Label asker = Nodes.label("", "caption");
        private final Label time = Nodes.tag("", "caption");

        Lines() {
            super(2);
            getChildren()
                    .addAll(
                            Nodes.row(8, tool, Nodes.stretched(gist), danger),
                            Nodes.row(6, outcome, Nodes.tag("·", "cause"), Nodes.stretched(cause), status),
                            Nodes.row(8, Nodes.stretched(asker), time));
        }

        /** Returns what a screen reader says of it. */
        String show(ListRow row) {
            RecordedCall call = row.newest();
            long conversations = row.calls().stream()
                    .map(RecordedCall::conversation)
                    .distinct()
                    .count();
            asker.setText(
                    conversations == 1
                            ? call.conversation().agentName() + " · " + call.conversationLabel()
                            : Words.count(conversations, "conversation"));
            time.setText(Wording.time(call.at()));
            gist.setText(row.calls().stream()
                    .limit(NAMED_READS)
                    .map(each -> Visible.line(Wording.inProject(each), MAX_GIST))
                    .collect(joining(" · ")));
            String dangers = Wording.dangers(call);
            if (!dangers.isEmpty() && danger.getGraphic() == null) {
                danger.setGraphic(Nodes.icon(Feather.ALERT_TRIANGLE, Styles.WARNING));
            }
            mark(danger, dangers.isEmpty() ? "" : Wording.firstDanger(call));
            String why = row.isRun() ? showRun(row) : showCall(call);
            cause.setText(why);
            return String.join(
                    ". ",
                    (tool.getText() + " " + gist.getText() + " " + dangers).strip(),
                    outcome.getText(),
                    call.imported() ? why + ". " + Wording.IMPORTED : why,
                    asker.getText(),
                    time.getText());
        }

        private String showRun(ListRow run) {
            tool.setText(Wording.reads(run));
            outcome.showFolded();
            mark(status, run.calls().stream().allMatch(RecordedCall::imported) ? Wording.IMPORTED : "");
            return run.calls().stream().map(Wording::cause).distinct().collect(joining(", "));
        }

        private String showCall(RecordedCall call) {
            boolean waits = waiting.getValue().contains(call.id());
            tool.setText(Visible.line(call.tool(), 28));
            outcome.show(call, waits);
            mark(status, call.imported() ? Wording.IMPORTED : RuleStatus.mark(call, statuses));
            return waits ? Wording.IN_QUEUE : Wording.namedCause(call);
        }

        private static void mark(Label chip, String text) {
            chip.setText(text);
            Nodes.show(chip, !text.isEmpty());
        }
    }
}

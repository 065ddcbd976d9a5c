package countersign.ui.activity;

import static java.util.stream.Collectors.joining;

import atlantafx.base.theme.Styles;
import countersign.grant.Side;
import countersign.history.RecordedCall;
import countersign.text.Visible;
import countersign.text.Words;
import countersign.ui.common.GrantLabel;
import countersign.ui.common.ListMirror;
import countersign.ui.common.Nodes;
import java.util.Set;
import javafx.application.Platform;
import javafx.beans.binding.Bindings;
import javafx.beans.value.ObservableValue;
import javafx.collections.ObservableMap;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.skin.VirtualFlow;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** Binds the list of calls, so that reading more or taking in new ones keeps its selection, focus and scroll position. */
final class CallRows {
    private static final int MAX_GIST = 300;
    private static final int NAMED_READS = 6;
    private static final double NEAR_END = 0.8;

    private final ListView<ListRow> view;
    private final CallList model;
    private final ObservableMap<Long, RuleStatus> statuses;
    private final ObservableValue<Set<Long>> waiting;

    CallRows(
            ListView<ListRow> view,
            CallList model,
            ObservableMap<Long, RuleStatus> statuses,
            ObservableValue<Set<Long>> waiting) {
        this.waiting = waiting;
        this.statuses = statuses;
        this.view = view;
        this.model = model;
    }

    void bind() {
        Nodes.cells(
                view,
                row -> row.isRun() ? run(row) : row(row.newest()),
                row -> row.isRun() ? Wording.reads(row) + ", folded. Enter shows each." : spoken(row.newest()));
        waiting.subscribe((_, _) -> view.refresh());
        view.setOnMouseClicked(_ -> unfoldSelected());
        var mirror = new ListMirror<>(view, model::select);
        Runnable show = () -> mirror.show(model.rows.get(), model.selectedRow());
        model.rows.subscribe(_ -> show.run());
        model.selected.subscribe(_ -> show.run());
        view.skinProperty().subscribe(skin -> {
            if (skin != null && view.lookup(".virtual-flow") instanceof VirtualFlow<?> flow) {
                model.setAtTop(() -> flow.getFirstVisibleCell() == null
                        || flow.getFirstVisibleCell().getIndex() <= 0);
                flow.positionProperty().subscribe(position -> scrolled(position.doubleValue()));
            }
        });
    }

    /** Returns whether a run of reads was selected. */
    boolean unfoldSelected() {
        ListRow row = view.getSelectionModel().getSelectedItem();
        if (row == null || !row.isRun()) {
            return false;
        }
        model.unfold(row.newest().id());
        return true;
    }

    /** The outcome in sign and word. */
    static Label outcome(RecordedCall call, boolean waits) {
        if (waits) {
            Label label = Nodes.tag(Wording.WAITING, "outcome");
            label.setGraphic(Nodes.icon(Feather.CLOCK, Styles.ACCENT));
            return label;
        }
        Label label = Nodes.tag(Wording.outcome(call), "outcome");
        label.setGraphic(
                switch (call.decision()) {
                    case ALLOW -> GrantLabel.sign(Side.ALLOW);
                    case DENY ->
                        call.hasRun() ? Nodes.icon(Feather.ALERT_TRIANGLE, Styles.WARNING) : GrantLabel.sign(Side.DENY);
                    case PASS -> Nodes.icon(Feather.ARROW_RIGHT_CIRCLE);
                    case HAND_BACK -> Nodes.icon(Feather.CORNER_UP_LEFT);
                });
        return label;
    }

    private void scrolled(double position) {
        if (position > NEAR_END && !view.getItems().isEmpty()) {
            // The list is in the middle of its layout.
            Platform.runLater(model::readMore);
        }
    }

    private Node run(ListRow run) {
        Label count = Nodes.tag(Wording.reads(run), "text-bold", "tool");
        count.setGraphic(Nodes.icon(Feather.CHEVRON_RIGHT));
        String gists = run.calls().stream()
                .limit(NAMED_READS)
                .map(call -> Visible.line(Wording.inProject(call), MAX_GIST))
                .collect(joining(" · "));
        String causes = run.calls().stream().map(Wording::cause).distinct().collect(joining(" · "));
        long conversations =
                run.calls().stream().map(RecordedCall::conversation).distinct().count();
        return new VBox(
                2,
                Nodes.row(8, count, Nodes.stretched(Nodes.label(causes, "cause"))),
                Nodes.label(gists, "mono", "cause"),
                footer(
                        conversations == 1 ? asker(run.newest()) : Words.count(conversations, "conversation"),
                        run.newest()));
    }

    private static String asker(RecordedCall call) {
        return call.conversation().agentName() + " · " + call.conversationLabel();
    }

    private static Node footer(String asker, RecordedCall call) {
        return Nodes.row(
                8, Nodes.stretched(Nodes.label(asker, "caption")), Nodes.tag(Wording.time(call.at()), "caption"));
    }

    private static Label dangerMark(RecordedCall call) {
        Label mark = Nodes.tag(Wording.firstDanger(call), "chip", "danger-mark");
        mark.setGraphic(Nodes.icon(Feather.ALERT_TRIANGLE, Styles.WARNING));
        return mark;
    }

    private Node row(RecordedCall call) {
        boolean waits = waiting.getValue().contains(call.id());
        Label mark = Nodes.tag("", "chip");
        Nodes.showText(mark, Bindings.createStringBinding(() -> RuleStatus.mark(call, statuses), statuses));
        Label tool = Nodes.tag(Visible.line(call.tool(), 28), "text-bold", "tool");
        HBox what = Nodes.row(
                8, tool, Nodes.stretched(Nodes.label(Visible.line(Wording.inProject(call), MAX_GIST), "mono")));
        if (!Wording.dangers(call).isEmpty()) {
            what.getChildren().add(dangerMark(call));
        }
        return new VBox(
                2,
                what,
                Nodes.row(
                        6,
                        outcome(call, waits),
                        Nodes.tag("·", "cause"),
                        Nodes.stretched(Nodes.label(waits ? Wording.IN_QUEUE : Wording.namedCause(call), "cause")),
                        mark),
                footer(asker(call), call));
    }

    private String spoken(RecordedCall call) {
        return String.join(
                ". ",
                Visible.line(call.tool() + " " + call.gist(), MAX_GIST) + " " + Wording.dangers(call),
                waiting.getValue().contains(call.id())
                        ? Wording.WAITING
                        : Wording.outcome(call) + ". " + Wording.namedCause(call),
                call.conversationLabel(),
                Wording.time(call.at()));
    }
}

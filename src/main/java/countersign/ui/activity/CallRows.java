package countersign.ui.activity;

import atlantafx.base.theme.Styles;
import countersign.grant.Side;
import countersign.history.RecordedCall;
import countersign.text.Visible;
import countersign.ui.common.GrantLabel;
import countersign.ui.common.ListMirror;
import countersign.ui.common.Nodes;
import java.util.Optional;
import java.util.Set;
import javafx.application.Platform;
import javafx.beans.binding.Bindings;
import javafx.beans.value.ObservableValue;
import javafx.collections.ObservableMap;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.skin.VirtualFlow;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** Binds the list of calls, so that reading more or taking in new ones keeps its selection, focus and scroll position. */
final class CallRows {
    private static final int MAX_GIST = 300;
    private static final double NEAR_END = 0.8;

    private final ListView<RecordedCall> view;
    private final CallList model;
    private final ObservableMap<Long, RuleStatus> statuses;
    private final ObservableValue<Set<Long>> waiting;

    CallRows(
            ListView<RecordedCall> view,
            CallList model,
            ObservableMap<Long, RuleStatus> statuses,
            ObservableValue<Set<Long>> waiting) {
        this.waiting = waiting;
        this.statuses = statuses;
        this.view = view;
        this.model = model;
    }

    void bind() {
        Nodes.cells(view, this::row, this::spoken);
        waiting.subscribe((_, _) -> view.refresh());
        var mirror = new ListMirror<>(view, call -> model.selected.set(call.id()));
        Runnable show = () -> mirror.show(
                model.page.get().calls(),
                Optional.ofNullable(model.selected.get())
                        .map(model.page.get()::indexOf)
                        .orElse(-1));
        model.page.subscribe(_ -> show.run());
        model.selected.subscribe(show);
        view.skinProperty().subscribe(skin -> {
            if (skin != null && view.lookup(".virtual-flow") instanceof VirtualFlow<?> flow) {
                model.setAtTop(() -> flow.getFirstVisibleCell() == null
                        || flow.getFirstVisibleCell().getIndex() <= 0);
                flow.positionProperty().subscribe(position -> scrolled(position.doubleValue()));
            }
        });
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

    private Node row(RecordedCall call) {
        boolean waits = waiting.getValue().contains(call.id());
        Label mark = Nodes.tag("", "chip");
        Nodes.showText(mark, Bindings.createStringBinding(() -> RuleStatus.mark(call, statuses), statuses));
        Label tool = Nodes.tag(Visible.line(call.tool(), 28), "text-bold", "tool");
        return new VBox(
                2,
                Nodes.row(8, tool, Nodes.stretched(Nodes.label(Visible.line(call.gist(), MAX_GIST), "mono"))),
                Nodes.row(
                        6,
                        outcome(call, waits),
                        Nodes.tag("·", "cause"),
                        Nodes.stretched(Nodes.label(waits ? Wording.IN_QUEUE : Wording.namedCause(call), "cause")),
                        mark),
                Nodes.row(
                        8,
                        Nodes.stretched(Nodes.label(
                                call.conversation().agentName() + " · " + call.conversationLabel(), "caption")),
                        Nodes.tag(Wording.time(call.at()), "caption")));
    }

    private String spoken(RecordedCall call) {
        return String.join(
                ". ",
                Visible.line(call.tool() + " " + call.gist(), MAX_GIST),
                waiting.getValue().contains(call.id())
                        ? Wording.WAITING
                        : Wording.outcome(call) + ". " + Wording.namedCause(call),
                call.conversationLabel(),
                Wording.time(call.at()));
    }
}

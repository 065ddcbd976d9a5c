package countersign.ui.activity;

import countersign.ui.common.ListKeys;
import countersign.ui.common.ListMirror;
import countersign.ui.common.Tasks;
import java.util.Collections;
import java.util.Set;
import java.util.WeakHashMap;
import javafx.application.Platform;
import javafx.beans.value.ObservableValue;
import javafx.collections.ObservableMap;
import javafx.scene.control.ListView;
import javafx.scene.control.skin.VirtualFlow;

/** Binds the list of calls, so that reading more or taking in new ones keeps its selection, focus and scroll position. */
final class CallRows {
    private static final double NEAR_END = 0.8;

    private final ListView<ListRow> view;
    private final Set<RowCell> cells = Collections.newSetFromMap(new WeakHashMap<>());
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

    void bind(Tasks tasks) {
        ListKeys.startAtFirstRow(view);
        view.setCellFactory(_ -> {
            var cell = new RowCell(statuses, waiting);
            cells.add(cell);
            return cell;
        });
        waiting.subscribe((_, _) -> cells.forEach(RowCell::redraw));
        statuses.subscribe(tasks.coalesced(() -> cells.forEach(RowCell::redraw)));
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

    private void scrolled(double position) {
        if (position > NEAR_END && !view.getItems().isEmpty()) {
            // The list is in the middle of its layout.
            Platform.runLater(model::readMore);
        }
    }
}

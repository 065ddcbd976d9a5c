package countersign.ui.queue;

import countersign.gate.Conversation;
import countersign.gate.Pending;
import countersign.grant.EntryText;
import countersign.grant.Side;
import countersign.match.Origin;
import countersign.ui.common.EmptyState;
import countersign.ui.common.GrantLabel;
import countersign.ui.common.ListKeys;
import countersign.ui.common.Nodes;
import countersign.ui.common.Shortcut;
import countersign.ui.queue.QueueViewModel.InForce;
import countersign.ui.queue.QueueViewModel.Row;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import javafx.beans.binding.Bindings;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.Button;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.SelectionMode;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import org.kordamp.ikonli.feather.Feather;

/** Binds the list of waiting calls, and the grants below it, to their view-model. */
public final class QueueController {
    private static final int GRANT_ROW = 48;

    private final QueueViewModel model;
    private final Runnable goCompact;

    /** Set while the list is made to follow the model, so that its own selection events are not taken for the person's. */
    private boolean following;

    @FXML
    private Parent sidePanel;

    @FXML
    private HBox header;

    @FXML
    private Label count;

    @FXML
    private ListView<Row> calls;

    @FXML
    private Label grantsOf;

    @FXML
    private Hyperlink reviewEverything;

    @FXML
    private ListView<InForce> grants;

    @FXML
    private StackPane detail;

    @FXML
    private EmptyState empty;

    QueueController(QueueViewModel model, Runnable goCompact) {
        this.model = model;
        this.goCompact = goCompact;
    }

    @FXML
    void initialize() {
        Button compact = Nodes.iconButton(
                Feather.MINIMIZE_2, Shortcut.COMPACT.after("Compact window, always on top"), goCompact);
        compact.setId("compact");
        header.getChildren().addAll(Nodes.stretched(new HBox()), compact);
        ListKeys.startAtFirstRow(calls);
        calls.setCellFactory(_ -> new CallCell());
        model.rows.subscribe(this::follow);
        model.selected.subscribe(this::follow);
        calls.getSelectionModel().setSelectionMode(SelectionMode.MULTIPLE);
        calls.getSelectionModel().getSelectedItems().subscribe(() -> {
            List<Pending> chosen = chosen();
            if (!following && !chosen.isEmpty()) {
                model.select(chosen);
            }
        });
        count.textProperty().bind(Bindings.size(model.rows).asString("%,d"));
        empty.visibleProperty().bind(Bindings.isEmpty(model.rows));
        Nodes.showWhen(sidePanel, model.conversation.isNotNull());

        Nodes.showWhen(reviewEverything, model.reviewed);
        reviewEverything.setOnAction(_ -> model.stopReviewing());
        grants.setItems(model.inForce);
        // Rows of any height would have some fifty built and measured at each change.
        grants.setFixedCellSize(GRANT_ROW);
        Nodes.cells(grants, this::grant, item -> GrantLabel.sentence(item.side(), item.grant()));
        grants.setOnKeyPressed(key -> {
            InForce item = grants.getSelectionModel().getSelectedItem();
            if (Shortcut.REMOVE.matches(key) && item != null && item.side() == Side.ALLOW) {
                model.revoke(item);
            }
        });
        grantsOf.textProperty().bind(Nodes.textOf(model.conversation, Conversation::label));
    }

    void place(Parent card) {
        detail.getChildren().add(card);
    }

    void focus() {
        calls.requestFocus();
    }

    boolean press(KeyEvent key) {
        return Shortcut.run(
                key,
                Map.of(
                        Shortcut.PREVIOUS_CALL,
                        () -> move(-1),
                        Shortcut.NEXT_CALL,
                        () -> move(1),
                        Shortcut.GRANTS,
                        this::focusGrants));
    }

    private void focusGrants() {
        grants.requestFocus();
        ListKeys.selectFirstIfNone(grants);
    }

    private void move(int step) {
        if (model.rows.isEmpty()) {
            return;
        }
        int index = Math.clamp(calls.getSelectionModel().getSelectedIndex() + (long) step, 0, model.rows.size() - 1);
        model.select(List.of(model.rows.get(index).pending()));
        calls.scrollTo(Math.max(0, index - 2));
    }

    private void follow() {
        following = true;
        if (!calls.getItems().equals(model.rows)) {
            calls.getItems().setAll(model.rows);
        }
        if (!chosen().equals(model.selected.get())) {
            Nodes.select(calls, Set.copyOf(model.selected.get()), Row::pending);
        }
        following = false;
    }

    private List<Pending> chosen() {
        return calls.getSelectionModel().getSelectedItems().stream()
                .filter(Objects::nonNull)
                .map(Row::pending)
                .toList();
    }

    private Node grant(InForce item) {
        HBox row = GrantLabel.of(
                item.side(),
                item.grant().entry(),
                EntryText.subject(item.grant()),
                item.origin() == Origin.TURN ? "This turn" : "Session");
        Tooltip.install(row, Nodes.longTip(GrantLabel.sentence(item.side(), item.grant())));
        if (item.side() == Side.ALLOW) {
            Button revoke = Nodes.iconButton(Feather.X, "Revoke", () -> model.revoke(item));
            revoke.getStyleClass().add("revoke");
            revoke.setFocusTraversable(false);
            row.getChildren().add(revoke);
        }
        return row;
    }
}

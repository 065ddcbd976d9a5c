package countersign.ui.queue;

import countersign.call.ToolCall;
import countersign.gate.Conversation;
import countersign.grant.Entry;
import countersign.grant.EntryText;
import countersign.grant.Side;
import countersign.policy.Origin;
import countersign.text.BadInput;
import countersign.text.Json;
import countersign.ui.common.GrantLabel;
import countersign.ui.common.ListKeys;
import countersign.ui.common.Nodes;
import countersign.ui.common.Shortcut;
import countersign.ui.queue.QueueViewModel.InForce;
import countersign.ui.reading.Edits;
import java.util.Map;
import javafx.beans.binding.Bindings;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.Button;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;

/** Binds the grants of the card's conversation, which stand below the waiting calls. */
public final class InForceController {
    private static final int ROW = 48;
    private static final double MAX_ROWS = 4.5;
    private static final int MAX_PARSED = 4096;

    private final QueueViewModel model;

    @FXML
    private Parent sidePanel;

    @FXML
    private Label grantsOf;

    @FXML
    private Hyperlink resetLevel;

    @FXML
    private ListView<InForce> grants;

    InForceController(QueueViewModel model) {
        this.model = model;
    }

    @FXML
    void initialize() {
        Nodes.showWhen(sidePanel, model.conversation.isNotNull());
        Nodes.showText(resetLevel, model.ownLevel.map(level -> switch (level) {
            case FOLLOW -> "";
            case DANGEROUS -> "Stop asking about dangers here";
            case EVERYTHING -> "Stop asking about everything here";
        }));
        resetLevel.setOnAction(_ -> model.resetLevel());
        grants.setItems(model.inForce);
        // Rows of any height would have some fifty built and measured at each change.
        grants.setFixedCellSize(ROW);
        // The waiting calls get the room that these do not need.
        grants.setMinHeight(ROW + 2);
        grants.prefHeightProperty()
                .bind(Bindings.min(MAX_ROWS, Bindings.size(model.inForce))
                        .multiply(ROW)
                        .add(2));
        Nodes.cells(grants, this::grant, item -> GrantLabel.sentence(item.side(), item.grant()));
        grants.setOnKeyPressed(key -> {
            InForce item = grants.getSelectionModel().getSelectedItem();
            if (Shortcut.REMOVE.matches(key) && item != null && item.side() == Side.ALLOW) {
                model.revoke(item);
            }
        });
        grantsOf.textProperty().bind(Nodes.textOf(model.conversation, Conversation::label));
    }

    boolean press(KeyEvent key) {
        return Shortcut.run(key, Map.of(Shortcut.GRANTS, this::focus));
    }

    private void focus() {
        grants.requestFocus();
        ListKeys.selectFirstIfNone(grants);
    }

    private Node grant(InForce item) {
        HBox row = GrantLabel.of(
                item.side(),
                item.grant().entry(),
                subject(item),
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

    /** An exact grant holds its call as JSON, which would fill the row before it names a file. */
    private static String subject(InForce item) {
        Entry entry = item.grant().entry();
        int colon = entry.pattern().indexOf(":{");
        try {
            if (entry.type() == Entry.Type.CALL
                    && entry.matcher() == Entry.Match.EXACT
                    && colon > 0
                    && entry.pattern().length() <= MAX_PARSED) {
                var call = new ToolCall(
                        entry.pattern().substring(0, colon),
                        Json.parse(entry.pattern().substring(colon + 1)));
                return call.name() + ": "
                        + Edits.gist(call, item.conversation().project().root());
            }
        } catch (BadInput writtenByHand) {
            // It is shown as it is stored.
        }
        return EntryText.subject(item.grant());
    }
}

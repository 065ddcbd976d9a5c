package countersign.ui.queue.card;

import countersign.ui.common.Navigator;
import countersign.ui.common.Nodes;
import countersign.ui.common.Shortcut;
import countersign.ui.queue.Expiries;
import javafx.fxml.FXML;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TextInputControl;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;

/** Binds the lines above the card: what the last answer stored, and which calls expired. */
public final class ReceiptsController {
    private final Receipts receipts;
    private final Expiries expiries;
    private final Navigator navigator;

    @FXML
    private HBox receiptLine;

    @FXML
    private Label receipt;

    @FXML
    private Button undoAnswer;

    @FXML
    private HBox expiredLine;

    @FXML
    private Label expired;

    @FXML
    private Button showExpired;

    public ReceiptsController(Receipts receipts, Expiries expiries, Navigator navigator) {
        this.receipts = receipts;
        this.expiries = expiries;
        this.navigator = navigator;
    }

    @FXML
    void initialize() {
        Nodes.showWhen(receiptLine, receipts.shown.isNotNull());
        receipt.textProperty().bind(Nodes.textOf(receipts.shown, Receipt::text));
        Nodes.showWhen(
                undoAnswer,
                receipts.shown
                        .map(shown -> shown != null && !shown.added().isEmpty())
                        .orElse(false));
        undoAnswer.setOnAction(_ -> receipts.undo());
        receiptLine.getChildren().add(Nodes.iconButton(Feather.X, "Dismiss", receipts::dismiss));

        Nodes.showWhen(expiredLine, expiries.shown.isNotNull());
        expired.textProperty().bind(Nodes.textOf(expiries.shown, Expiries.Tally::text));
        showExpired.setOnAction(_ -> {
            Expiries.Tally tally = expiries.shown.get();
            if (tally != null) {
                expiries.dismiss();
                navigator.showCall(tally.lastCall());
            }
        });
        expiredLine.getChildren().add(Nodes.iconButton(Feather.X, "Dismiss", expiries::dismiss));
        Nodes.tipWhenCut(receipt);
        Nodes.tipWhenCut(expired);
    }

    /** A text field that has been typed in keeps the key, also after its last undo, so that one press too many is harmless. */
    public boolean press(KeyEvent key) {
        boolean typing =
                key.getTarget() instanceof TextInputControl field && (field.isUndoable() || field.isRedoable());
        if (typing || !Shortcut.UNDO.matches(key)) {
            return false;
        }
        receipts.undo();
        return true;
    }
}

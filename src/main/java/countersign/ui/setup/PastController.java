package countersign.ui.setup;

import countersign.ui.common.Nodes;
import javafx.fxml.FXML;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.layout.VBox;

/** Binds one agent's part of {@link PastPane}. */
public final class PastController {
    private final PastViewModel model;
    private final boolean historyKept;

    @FXML
    private VBox box;

    @FXML
    private Label title;

    @FXML
    private Label found;

    @FXML
    private Button action;

    @FXML
    private ProgressBar progress;

    @FXML
    private Label result;

    PastController(PastViewModel model, boolean historyKept) {
        this.model = model;
        this.historyKept = historyKept;
    }

    @FXML
    void initialize() {
        box.setId("past-" + model.agent().name());
        title.setText(model.agent().title());
        found.textProperty().bind(model.found);
        // One button, so that the focus stays where it is.
        model.running.subscribe(running -> {
            action.setText(running ? "Cancel" : "Import");
            action.setAccessibleText(
                    (running ? "Cancel importing" : "Import") + " the conversations of " + title.getText());
        });
        action.disableProperty().bind(model.running.or(model.importable).map(usable -> !usable || !historyKept));
        progress.progressProperty().bind(model.progress);
        Nodes.showWhen(progress, model.running);
        result.textProperty().bind(model.result);
        Nodes.showWhen(result, model.result.isNotEmpty());
    }

    @FXML
    void act() {
        if (model.running.get()) {
            model.cancel();
        } else {
            model.start();
        }
    }
}

package countersign.ui.conversations;

import countersign.text.Visible;
import countersign.ui.common.Nodes;
import java.io.File;
import javafx.fxml.FXML;
import javafx.scene.Parent;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.stage.DirectoryChooser;
import javafx.stage.FileChooser;
import org.jspecify.annotations.Nullable;

/** Binds the form that asks for a Gaunt Sloth store. */
public final class SourcesController {
    private final SourcesViewModel model;

    @FXML
    private Parent storeForm;

    @FXML
    private TextField storePath;

    @FXML
    private Label storeProblem;

    SourcesController(SourcesViewModel model) {
        this.model = model;
    }

    @FXML
    void initialize() {
        storePath.textProperty().bindBidirectional(model.path);
        Nodes.showText(storeProblem, model.problem.map(text -> Visible.line(text, 600)));
        Nodes.showWhen(storeForm, model.asking);
        model.asking.subscribe(asking -> {
            if (asking) {
                storePath.requestFocus();
                storePath.selectAll();
            }
        });
    }

    @FXML
    void open() {
        model.open();
    }

    @FXML
    void cancel() {
        model.cancel();
    }

    @FXML
    void chooseFile() {
        open(new FileChooser().showOpenDialog(storeForm.getScene().getWindow()));
    }

    @FXML
    void chooseFolder() {
        open(new DirectoryChooser().showDialog(storeForm.getScene().getWindow()));
    }

    private void open(@Nullable File chosen) {
        if (chosen != null) {
            model.path.set(chosen.getPath());
            model.open();
        }
    }
}

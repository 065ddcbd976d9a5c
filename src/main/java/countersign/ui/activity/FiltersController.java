package countersign.ui.activity;

import countersign.ui.common.Nodes;
import java.io.File;
import javafx.beans.binding.Bindings;
import javafx.fxml.FXML;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.StackPane;
import javafx.stage.FileChooser;

/** Binds the search and the filters above the list, and the export of what passes them. */
public final class FiltersController {
    private final Filters filters;
    private final FooterViewModel footer;
    private final CallList list;
    private final LatePanes late;

    @FXML
    private TextField search;

    @FXML
    private CheckBox foldReads;

    @FXML
    private Button showOverview;

    @FXML
    private Button export;

    @FXML
    private StackPane menus;

    @FXML
    private Button subject;

    @FXML
    private Label problem;

    FiltersController(ActivityViewModel model, LatePanes late) {
        this.late = late;
        this.filters = model.filters;
        this.footer = model.footer;
        this.list = model.list;
    }

    @FXML
    void initialize() {
        search.textProperty().bindBidirectional(filters.text);
        foldReads.selectedProperty().bindBidirectional(list.foldReads);
        showOverview.disableProperty().bind(list.selected.isNull());
        showOverview.setOnAction(_ -> list.selected.set(null));
        var choices = new MenusController();
        late.load("activity-menus", choices, row -> {
            choices.bind(filters);
            menus.getChildren().add(row);
        });
        Nodes.showText(subject, filters.subjectName);
        subject.setOnAction(_ -> filters.clearSubject());
        Nodes.showText(problem, list.problem);
        export.disableProperty()
                .bind(Bindings.createBooleanBinding(
                        () -> footer.exporting.get() || list.page.get().calls().isEmpty(),
                        footer.exporting,
                        list.page));
        export.setOnAction(_ -> chooseExport());
    }

    TextField search() {
        return search;
    }

    private void chooseExport() {
        var chooser = new FileChooser();
        chooser.setTitle("Export the filtered calls as JSON Lines");
        chooser.setInitialFileName("countersign-activity.jsonl");
        File file = chooser.showSaveDialog(export.getScene().getWindow());
        if (file != null) {
            footer.export(file.toPath());
        }
    }
}

package countersign.ui.activity;

import countersign.call.ConversationId;
import countersign.call.Outcome;
import countersign.history.CallFilter;
import countersign.project.ProjectLists;
import countersign.text.Visible;
import countersign.ui.common.DropDown;
import countersign.ui.common.Nodes;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import javafx.beans.binding.Bindings;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.fxml.FXML;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.stage.FileChooser;

/** Binds the search and the filters above the list, and the export of what passes them. */
public final class FiltersController {
    private final Filters filters;
    private final FooterViewModel footer;
    private final CallList list;

    @FXML
    private TextField search;

    @FXML
    private CheckBox foldReads;

    @FXML
    private Button showOverview;

    @FXML
    private Button export;

    @FXML
    private ComboBox<Optional<Outcome.Decision>> outcome;

    @FXML
    private ComboBox<Optional<Outcome.By>> decider;

    @FXML
    private ComboBox<Optional<String>> agent;

    @FXML
    private ComboBox<Optional<Path>> project;

    @FXML
    private Button clear;

    @FXML
    private Button subject;

    @FXML
    private Label problem;

    FiltersController(ActivityViewModel model) {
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
        DropDown.filter(outcome, filters.outcome, all(Outcome.Decision.values()), "Any outcome", Wording::outcome);
        DropDown.filter(decider, filters.decider, all(Outcome.By.values()), "Decided by any", Wording::decider);
        DropDown.filter(agent, filters.agent, filters.agents, "Any agent", ConversationId::agentName);
        DropDown.filter(
                project,
                filters.project,
                filters.projects,
                "Any project",
                path -> Visible.line(ProjectLists.name(path) + "  (" + path + ")", 100));
        Nodes.showText(subject, filters.subjectName);
        subject.setOnAction(_ -> filters.clearSubject());
        Nodes.showWhen(clear, filters.all.map(filter -> !filter.equals(CallFilter.ALL)));
        clear.setOnAction(_ -> filters.clear());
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

    private static <T> ObservableValue<List<T>> all(T[] values) {
        return new SimpleObjectProperty<>(List.of(values));
    }
}

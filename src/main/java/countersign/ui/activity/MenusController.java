package countersign.ui.activity;

import countersign.call.ConversationId;
import countersign.call.Outcome;
import countersign.history.calls.CallFilter;
import countersign.project.lists.ProjectLists;
import countersign.text.Visible;
import countersign.ui.common.DropDown;
import countersign.ui.common.Nodes;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.fxml.FXML;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;

/** Binds the menus that filter the list. */
public final class MenusController {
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

    MenusController() {}

    void bind(Filters filters) {
        DropDown.filter(outcome, filters.outcome, all(Outcome.Decision.values()), "Any outcome", Wording::outcome);
        DropDown.filter(decider, filters.decider, all(Outcome.By.values()), "Decided by any", Wording::decider);
        DropDown.filter(agent, filters.agent, filters.agents, "Any agent", ConversationId::agentName);
        DropDown.filter(
                project,
                filters.project,
                filters.projects,
                "Any project",
                path -> Visible.line(ProjectLists.name(path) + "  (" + path + ")", 100));
        Nodes.showWhen(clear, filters.all.map(filter -> !filter.equals(CallFilter.ALL)));
        clear.setOnAction(_ -> filters.clear());
    }

    private static <T> ObservableValue<List<T>> all(T[] values) {
        return new SimpleObjectProperty<>(List.of(values));
    }
}

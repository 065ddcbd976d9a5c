package countersign.ui.conversations;

import countersign.call.ConversationId;
import countersign.project.ProjectLists;
import countersign.text.Visible;
import countersign.ui.common.ListKeys;
import countersign.ui.common.Nodes;
import java.nio.file.Path;
import java.util.stream.Stream;
import javafx.fxml.FXML;
import javafx.scene.control.ComboBox;
import javafx.scene.control.IndexedCell;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.TextField;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.skin.VirtualFlow;

/** Binds the search, the filters and the list of conversations. */
public final class ListController {
    private final ListViewModel model;

    /** Set while the list is made to follow the model, so that its own selection events are not taken for the person's. */
    private boolean following;

    @FXML
    private TextField search;

    @FXML
    private ComboBox<FilterMenu.Option<String>> agent;

    @FXML
    private ComboBox<FilterMenu.Option<Path>> project;

    @FXML
    private ToggleButton withGrants;

    @FXML
    private Label listProblem;

    @FXML
    private ListView<Row> conversations;

    ListController(ListViewModel model) {
        this.model = model;
    }

    @FXML
    void initialize() {
        search.textProperty().bindBidirectional(model.search);
        ListKeys.search(search, conversations);
        withGrants.selectedProperty().bindBidirectional(model.withGrants);
        FilterMenu.bind(
                agent,
                model.agent,
                model.choices.map(Source.Choices::agents),
                new FilterMenu.Wording<>("Agent", ConversationId::agentName, ConversationId::agentName));
        FilterMenu.bind(
                project,
                model.project,
                model.choices.map(Source.Choices::projects),
                new FilterMenu.Wording<>(
                        "Project",
                        root -> Visible.line(ProjectLists.name(root), 60),
                        root -> Visible.line(root.toString(), 120)));
        Stream.of(agent, project).forEach(box -> box.setOnShowing(_ -> model.refreshChoices()));
        Nodes.showWhen(agent, model.source.map(OwnSource.class::isInstance));
        Nodes.showText(listProblem, model.problem.map(text -> Visible.line(text, 400)));

        conversations.setCellFactory(_ -> new RowCell(model::reached));
        model.page.subscribe(this::followKeepingPlace);
        model.selected.subscribe(this::follow);
        model.answered.subscribe(_ -> scrollToSelected());
        conversations.getSelectionModel().selectedItemProperty().subscribe(row -> {
            if (!following && row != null) {
                model.selected.set(row.number());
            }
        });
    }

    void focus() {
        conversations.requestFocus();
    }

    boolean hasFocus() {
        return conversations.isFocused();
    }

    void focusSearch() {
        ListKeys.focus(search);
    }

    void scrollToSelected() {
        conversations.scrollTo(Math.max(0, conversations.getSelectionModel().getSelectedIndex() - 2));
    }

    /** Draws the rows again, as their times are told from now. */
    void retell() {
        conversations.refresh();
    }

    /** Rows that arrive or leave above those in view must not move them. At the very top, new rows come into view. */
    private void followKeepingPlace(Page before, Page after) {
        if (conversations.lookup(".virtual-flow") instanceof VirtualFlow<?> flow && flow.getPosition() > 0) {
            IndexedCell<?> first = flow.getFirstVisibleCell();
            if (first != null && first.getItem() instanceof Row row) {
                int index = after.rows().indexOf(row);
                int place = index < 0 ? first.getIndex() : index;
                double hidden = -first.getLayoutY();
                boolean moved = place != first.getIndex()
                        || before.rows().size() != after.rows().size();
                follow();
                if (moved && place < after.rows().size()) {
                    flow.layout();
                    flow.scrollToTop(place);
                    flow.layout();
                    flow.scrollPixels(hidden);
                }
                return;
            }
        }
        follow();
    }

    private void follow() {
        following = true;
        Page page = model.page.get();
        if (!conversations.getItems().equals(page.rows())) {
            conversations.getItems().setAll(page.rows());
        }
        int index = page.indexOf(model.selected.get());
        if (index != conversations.getSelectionModel().getSelectedIndex()) {
            conversations.getSelectionModel().clearAndSelect(index);
        }
        conversations.getFocusModel().focus(index);
        following = false;
    }
}

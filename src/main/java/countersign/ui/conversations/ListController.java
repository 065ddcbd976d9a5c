package countersign.ui.conversations;

import countersign.call.ConversationId;
import countersign.project.lists.ProjectLists;
import countersign.text.Visible;
import countersign.ui.common.DropDown;
import countersign.ui.common.ListKeys;
import countersign.ui.common.ListMirror;
import countersign.ui.common.Nodes;
import java.nio.file.Path;
import java.util.Optional;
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

    @FXML
    private TextField search;

    @FXML
    private ComboBox<Optional<String>> agent;

    @FXML
    private ComboBox<Optional<Path>> project;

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
        DropDown.filter(
                        agent,
                        model.agent,
                        model.choices.map(Source.Choices::agents),
                        "Any agent",
                        ConversationId::agentName)
                .nameOnButton(name -> name.map(ConversationId::agentName).orElse("Agent"));
        DropDown.filter(
                        project,
                        model.project,
                        model.choices.map(Source.Choices::projects),
                        "Any project",
                        root -> Visible.line(root.toString(), 120))
                .nameOnButton(root -> Visible.line(root.map(ProjectLists::name).orElse("Project"), 60));
        Stream.of(agent, project).forEach(box -> box.setOnShowing(_ -> model.refreshChoices()));
        Nodes.showWhen(agent, model.source.map(OwnSource.class::isInstance));
        Nodes.showText(listProblem, model.problem.map(text -> Visible.line(text, 400)));

        conversations.setCellFactory(_ -> new RowCell(model::reached));
        var mirror = new ListMirror<>(conversations, row -> model.selected.set(row.number()));
        model.page.subscribe((before, after) -> keepingPlace(before, after, () -> follow(mirror)));
        model.selected.subscribe(_ -> follow(mirror));
        model.answered.subscribe(_ -> scrollToSelected());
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

    /** Draws the rows again, since a time such as "5 min ago" goes out of date. */
    void redrawTimes() {
        conversations.refresh();
    }

    /** Rows that arrive or leave above those in view must not move them. At the very top, new rows come into view. */
    private void keepingPlace(Page before, Page after, Runnable follow) {
        if (conversations.lookup(".virtual-flow") instanceof VirtualFlow<?> flow && flow.getPosition() > 0) {
            IndexedCell<?> first = flow.getFirstVisibleCell();
            if (first != null && first.getItem() instanceof Row row) {
                int index = after.rows().indexOf(row);
                int place = index < 0 ? first.getIndex() : index;
                double hidden = -first.getLayoutY();
                boolean moved = place != first.getIndex()
                        || before.rows().size() != after.rows().size();
                follow.run();
                if (moved && place < after.rows().size()) {
                    flow.layout();
                    flow.scrollToTop(place);
                    flow.layout();
                    flow.scrollPixels(hidden);
                }
                return;
            }
        }
        follow.run();
    }

    private void follow(ListMirror<Row> mirror) {
        Page page = model.page.get();
        mirror.show(page.rows(), page.indexOf(model.selected.get()));
    }
}

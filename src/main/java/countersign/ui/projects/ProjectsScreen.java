package countersign.ui.projects;

import static java.util.Objects.requireNonNull;

import atlantafx.base.theme.Styles;
import countersign.editor.GrantContext;
import countersign.gate.Console;
import countersign.history.calls.GrantRecords;
import countersign.project.lists.ProjectLists;
import countersign.text.Visible;
import countersign.ui.common.EmptyState;
import countersign.ui.common.Fxml;
import countersign.ui.common.ListKeys;
import countersign.ui.common.ListMirror;
import countersign.ui.common.Navigator;
import countersign.ui.common.Nodes;
import countersign.ui.common.Poll;
import countersign.ui.common.Screen;
import countersign.ui.common.Shortcut;
import countersign.ui.common.Tasks;
import countersign.ui.grants.GrantsPane;
import countersign.ui.projects.ProjectsViewModel.Row;
import java.io.File;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.OverrunStyle;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import javafx.stage.DirectoryChooser;
import org.kordamp.ikonli.feather.Feather;

/** Binds the list of projects to its view-model, with the editor of grants beside it. */
public final class ProjectsScreen implements Screen {
    private final ProjectsViewModel model;
    private final GrantContext everyProject;
    private final GrantsPane editor;
    private final Parent root;
    private final Poll poll;
    private final SuggestionHint hint;
    private final Navigator navigator;

    @FXML
    private TextField projectSearch;

    @FXML
    private ListView<Row> projects;

    @FXML
    private VBox detail;

    @FXML
    private EmptyState empty;

    @FXML
    private Label name;

    @FXML
    private Label path;

    @FXML
    private CheckBox shared;

    @FXML
    private Button suggested;

    public ProjectsScreen(Console console, Tasks tasks, Navigator navigator) {
        model = new ProjectsViewModel(
                console.home(), console.userLists(), console.projects(), console.database(), console.notices(), tasks);
        // The disk is read while the nodes are made.
        model.refresh();
        everyProject = GrantContext.ofEveryProject(console.home());
        editor = new GrantsPane(console, tasks, navigator);
        this.navigator = navigator;
        hint = new SuggestionHint(console.home(), console.rules(), new GrantRecords(console.database()), tasks);
        root = Fxml.load("projects", this);
        poll = Poll.forOutsideChanges(root, () -> {
            model.refresh();
            hint.refresh();
        });
        console.watch(poll::changed);
    }

    @FXML
    void initialize() {
        // The line is below the editor, so that nothing moves under the pointer when it appears.
        detail.getChildren().add(1, editor.root());
        detail.visibleProperty().bind(model.selected.isNotNull());
        empty.visibleProperty().bind(model.selected.isNull());
        projectSearch.textProperty().bindBidirectional(model.search);
        ListKeys.search(projectSearch, projects);
        Nodes.cells(
                projects,
                this::row,
                row -> isEveryProject(row.root())
                        ? model.name(row.root())
                        : row.root().toString());
        var mirror = new ListMirror<>(projects, row -> model.selected.set(row.root()));
        name.textProperty().bind(Nodes.textOf(model.selected, model::name));
        path.textProperty()
                .bind(Nodes.textOf(
                        model.selected,
                        chosen -> Visible.line(
                                (isEveryProject(chosen) ? chosen : chosen.resolve(ProjectLists.FOLDER)).toString(),
                                4096)));
        shared.setOnAction(_ -> model.share(shared.isSelected()));
        Nodes.showText(suggested, hint.text);
        suggested.setOnAction(_ -> navigator.showSuggestions(requireNonNull(model.selected.get())));
        model.rows.addListener((_, _, _) -> follow(mirror));
        model.selected.subscribe(chosen -> {
            editor.show(chosen == null ? null : isEveryProject(chosen) ? everyProject : GrantContext.ofProject(chosen));
            hint.show(chosen == null || isEveryProject(chosen) ? null : chosen);
            follow(mirror);
        });
    }

    @FXML
    void chooseFolder() {
        var chooser = new DirectoryChooser();
        chooser.setTitle("Open a project");
        Optional.ofNullable(chooser.showDialog(root.getScene().getWindow()))
                .map(File::toPath)
                .ifPresent(model::openFolder);
    }

    /** Shows a project, with the grant of this id in the record of calls selected. */
    public void open(Path project, long ruleId) {
        model.open(project);
        editor.select(ruleId);
    }

    public void openEveryProject(long ruleId) {
        open(model.everyProject, ruleId);
    }

    @Override
    public Parent root() {
        return root;
    }

    @Override
    public void setShown(boolean shown) {
        poll.setRunning(shown);
        editor.setShown(shown);
        hint.setShown(shown);
        if (shown) {
            model.refresh();
            projects.requestFocus();
        }
    }

    @Override
    public boolean press(KeyEvent key) {
        return Shortcut.run(
                        key,
                        Map.of(
                                Shortcut.SEARCH,
                                () -> ListKeys.focus(projectSearch),
                                Shortcut.OPEN_STORE,
                                this::chooseFolder))
                || editor.press(key);
    }

    private void follow(ListMirror<Row> mirror) {
        mirror.show(
                model.rows.get(), model.current().map(model.rows.get()::indexOf).orElse(-1));
        Optional<Boolean> sharing = model.current().map(Row::shared);
        Nodes.show(shared, sharing.isPresent());
        shared.setSelected(sharing.orElse(false));
    }

    private boolean isEveryProject(Path project) {
        return project.equals(model.everyProject);
    }

    private Node row(Row row) {
        HBox top = Nodes.row(6, Nodes.stretched(Nodes.label(model.name(row.root()), Styles.TEXT_BOLD)));
        if (row.damaged() || row.waiting() > 0) {
            top.getChildren()
                    .add(Nodes.tag(row.damaged() ? "unreadable" : row.waiting() + " to accept", "chip", "flag"));
        }
        if (row.vanished() > 0) {
            top.getChildren().add(Nodes.tag(row.vanished() + " vanished", "chip", "flag"));
        }
        if (isEveryProject(row.root())) {
            top.getChildren().addFirst(Nodes.icon(Feather.GLOBE));
        }
        Label path = Nodes.label(
                isEveryProject(row.root())
                        ? "Holds wherever an agent works"
                        : Visible.line(row.root().toString(), 4096),
                "caption");
        path.setTextOverrun(OverrunStyle.LEADING_ELLIPSIS);
        return new VBox(1, top, path, Nodes.label(row.allow() + " allowed · " + row.deny() + " refused", "caption"));
    }
}

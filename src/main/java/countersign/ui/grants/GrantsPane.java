package countersign.ui.grants;

import countersign.editor.Editor;
import countersign.editor.GrantContext;
import countersign.editor.Item;
import countersign.editor.Previews;
import countersign.editor.Snapshots;
import countersign.editor.Trials;
import countersign.gate.Console;
import countersign.history.calls.GrantRecords;
import countersign.policy.Policy;
import countersign.text.Visible;
import countersign.ui.common.Fxml;
import countersign.ui.common.Navigator;
import countersign.ui.common.Nodes;
import countersign.ui.common.Poll;
import countersign.ui.common.Screen;
import countersign.ui.common.Shortcut;
import countersign.ui.common.Tasks;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.beans.property.BooleanProperty;
import javafx.css.PseudoClass;
import javafx.fxml.FXML;
import javafx.scene.Parent;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TextInputControl;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import org.jspecify.annotations.Nullable;

/**
 * The editor as a part of a screen. While it is in view it follows changes made anywhere, also by other programs. Each of
 * its views is built when it is first needed.
 */
public final class GrantsPane implements Screen {
    /** The keys that lead from the summary to the list. */
    private static final List<Shortcut> LIST_KEYS =
            List.of(Shortcut.GRANTS, Shortcut.FILTER, Shortcut.ADD_RULE, Shortcut.TRY_CALL);

    private final GrantsViewModel model;
    private final EditsViewModel edits;
    private final SummaryViewModel summary;
    private final FormViewModel form;
    private final TidyViewModel tidy;
    private final TidyController tidyController;
    private final GrantsController list;
    private final SummaryController summaryController;
    private final FormController formController;
    private final Map<String, Parent> built = new HashMap<>();
    private final Parent root;
    private final Poll poll;

    @FXML
    private StackPane views;

    @FXML
    private HBox statusBar;

    @FXML
    private Label status;

    @FXML
    private Button undo;

    @FXML
    private Button skipUndo;

    public GrantsPane(Console console, Tasks tasks, Navigator navigator) {
        var snapshots = new Snapshots(console.rules(), console.conversations(), console.database());
        var records = new GrantRecords(console.database());
        Policy policy = console.rules().policy();
        var trials = new Trials(policy, records);
        model = new GrantsViewModel(snapshots, records, tasks);
        edits = new EditsViewModel(
                new Editor(console.gate()::edit), snapshots, trials, console.notices(), tasks, model);
        summary = new SummaryViewModel(tasks, model);
        form = new FormViewModel(() -> new Previews(policy, records), tasks, model, edits);
        formController = new FormController(form);
        tidy = new TidyViewModel(() -> new Previews(policy, records), tasks, model, edits);
        tidyController = new TidyController(tidy);
        list = new GrantsController(
                model, edits, new TrialViewModel(trials, tasks, model), this::builtForm, tidy::begin, navigator);
        summaryController = new SummaryController(
                summary, model, edits, item -> select(other -> other.key().equals(item.key())), tidy::begin);
        root = Fxml.load("grants-pane", this);
        poll = Poll.forOutsideChanges(root, model::refresh);
        console.watch(poll::changed);
    }

    @FXML
    void initialize() {
        undo.setOnAction(_ -> edits.undo());
        Nodes.showWhen(undo, edits.canUndo);
        skipUndo.setOnAction(_ -> edits.skipUndo());
        Nodes.showWhen(skipUndo, edits.undoFailed);
        edits.status.subscribe(now -> {
            status.setText(Visible.line(now.text(), 600));
            statusBar.pseudoClassStateChanged(PseudoClass.getPseudoClass("warning"), now.warning());
        });
        Nodes.showWhen(
                statusBar,
                Bindings.createBooleanBinding(
                        () -> !edits.status.get().text().isEmpty() && !form.open.get() && !tidy.open.get(),
                        edits.status,
                        form.open,
                        tidy.open));
        tidy.open.subscribe((_, open) -> {
            showView();
            if (open) {
                tidyController.focus();
            } else if (!summary.wanted.get()) {
                list.focus();
            }
        });
        summary.wanted.subscribe(() -> {
            tidy.open.set(false);
            form.open.set(form.open.get() && !summary.wanted.get());
            showView();
        });
        form.open.subscribe((_, open) -> {
            showView();
            if (!open && !summary.wanted.get()) {
                list.focus();
            }
        });
    }

    /** Whether the summary stands in the list's place. */
    public BooleanProperty summarized() {
        return summary.wanted;
    }

    public void show(@Nullable GrantContext context) {
        model.show(context);
        showView();
    }

    public void refresh() {
        model.refresh();
    }

    /** Selects a grant by its id in the record of calls, and takes the keyboard there. */
    public void select(long ruleId) {
        select(item -> item.ruleId() == ruleId);
    }

    @Override
    public Parent root() {
        return root;
    }

    @Override
    public void setShown(boolean shown) {
        poll.setRunning(shown);
        if (shown) {
            model.refresh();
        }
    }

    @Override
    public boolean press(KeyEvent key) {
        if (model.context.get() == null) {
            return false;
        }
        if (form.open.get()) {
            return formController.press(key);
        }
        if (tidy.open.get()) {
            return tidyController.press(key);
        }
        if (Shortcut.TIDY.matches(key)) {
            tidy.begin();
            return true;
        }
        if (Shortcut.UNDO.matches(key) && !(key.getTarget() instanceof TextInputControl)) {
            edits.undo();
            return true;
        }
        if (LIST_KEYS.stream().anyMatch(shortcut -> shortcut.matches(key))) {
            summary.wanted.set(false);
        }
        return !summary.wanted.get() && list.press(key);
    }

    private void select(Predicate<Item> which) {
        tidy.open.set(false);
        summary.wanted.set(false);
        showView();
        model.select(which);
        if (model.context.get() != null) {
            list.focus();
        }
    }

    private FormViewModel builtForm() {
        var _ = view("entry-form", formController);
        return form;
    }

    /** Shows the summary, the list or the tidy-up. The form binds its own visibility. */
    private void showView() {
        if (model.context.get() != null) {
            Parent shown = tidy.open.get()
                    ? view("tidy", tidyController)
                    : summary.wanted.get() ? view("summary", summaryController) : view("grants", list);
            Stream.of("summary", "grants", "tidy")
                    .map(built::get)
                    .filter(Objects::nonNull)
                    .forEach(view -> Nodes.show(view, view.equals(shown) && !form.open.get()));
        }
    }

    private Parent view(String name, Object controller) {
        return built.computeIfAbsent(name, _ -> {
            Parent view = Fxml.load(name, controller);
            views.getChildren().add(view);
            return view;
        });
    }
}

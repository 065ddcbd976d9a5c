package countersign.ui.grants;

import countersign.editor.Editor;
import countersign.editor.GrantContext;
import countersign.editor.Previews;
import countersign.editor.Snapshots;
import countersign.editor.Trials;
import countersign.gate.Console;
import countersign.history.GrantRecords;
import countersign.policy.Policy;
import countersign.ui.common.Fxml;
import countersign.ui.common.Navigator;
import countersign.ui.common.Poll;
import countersign.ui.common.Screen;
import countersign.ui.common.Tasks;
import java.time.Duration;
import javafx.scene.Parent;
import javafx.scene.input.KeyEvent;
import org.jspecify.annotations.Nullable;

/** The editor as a part of a screen. While it is in view it follows changes made anywhere, also by other programs. */
public final class GrantsPane implements Screen {
    private final GrantsViewModel model;
    private final FormViewModel form;
    private final GrantsController controller;
    private final FormController formController;
    private final Parent root;
    private final Poll poll;

    public GrantsPane(Console console, Tasks tasks, Navigator navigator) {
        var snapshots = new Snapshots(console.rules(), console.conversations(), console.database());
        var records = new GrantRecords(console.database());
        Policy policy = console.rules().policy();
        var trials = new Trials(policy, records);
        model = new GrantsViewModel(snapshots, records, tasks);
        var edits = new EditsViewModel(
                new Editor(console.gate()::edit), snapshots, trials, console.notices(), tasks, model);
        form = new FormViewModel(() -> new Previews(policy, records), tasks, model, edits);
        controller = new GrantsController(model, edits, new TrialViewModel(trials, tasks, model), form, navigator);
        formController = new FormController(form);
        root = Fxml.load("grants", controller, formController);
        poll = new Poll(root, Duration.ofSeconds(1), model::refresh);
    }

    public void show(@Nullable GrantContext context) {
        model.show(context);
    }

    public void refresh() {
        model.refresh();
    }

    /** Selects a grant by its id in the record of calls, and takes the keyboard there. */
    public void select(long ruleId) {
        model.select(item -> item.ruleId() == ruleId);
        controller.focus();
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
        return form.open.get() ? formController.press(key) : controller.press(key);
    }
}

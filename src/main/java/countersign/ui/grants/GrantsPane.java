package countersign.ui.grants;

import countersign.gate.Console;
import countersign.review.GrantContext;
import countersign.ui.common.Fxml;
import countersign.ui.common.Navigator;
import countersign.ui.common.Screen;
import countersign.ui.common.Tasks;
import javafx.animation.Animation;
import javafx.animation.KeyFrame;
import javafx.animation.Timeline;
import javafx.scene.Parent;
import javafx.scene.Scene;
import javafx.scene.input.KeyEvent;
import org.jspecify.annotations.Nullable;

/** The editor as a part of a screen. While it is in view it follows changes made anywhere, also by other programs. */
public final class GrantsPane implements Screen {
    private static final double POLL_SECONDS = 1;

    private final GrantsViewModel model;
    private final FormViewModel form;
    private final GrantsController controller;
    private final FormController formController;
    private final Parent root;
    private final Timeline poll =
            new Timeline(new KeyFrame(javafx.util.Duration.seconds(POLL_SECONDS), _ -> refresh()));

    public GrantsPane(Console console, Tasks tasks, Navigator navigator) {
        model = new GrantsViewModel(console, tasks);
        form = new FormViewModel(console, tasks, model);
        controller = new GrantsController(model, form, navigator);
        formController = new FormController(form);
        root = Fxml.load("grants", controller, formController);
        poll.setCycleCount(Animation.INDEFINITE);
    }

    public void show(@Nullable GrantContext context) {
        model.show(context);
    }

    public void refresh() {
        Scene scene = root.getScene();
        if (scene != null && scene.getWindow() != null && scene.getWindow().isShowing()) {
            model.refresh();
        }
    }

    /** Selects a grant by its id in the record of calls. */
    public void select(long ruleId) {
        model.select(item -> item.ruleId() == ruleId);
    }

    @Override
    public Parent root() {
        return root;
    }

    @Override
    public void setShown(boolean shown) {
        if (shown) {
            model.refresh();
            poll.play();
        } else {
            poll.stop();
        }
    }

    @Override
    public boolean press(KeyEvent key) {
        return form.open.get() ? formController.press(key) : controller.press(key);
    }
}

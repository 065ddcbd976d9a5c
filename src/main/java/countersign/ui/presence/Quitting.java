package countersign.ui.presence;

import countersign.gate.WaitingCalls;
import countersign.text.Words;
import countersign.ui.common.Shortcut;
import countersign.ui.common.Tasks;
import javafx.scene.control.Alert;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonBar.ButtonData;
import javafx.scene.control.ButtonType;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.Region;
import javafx.stage.Stage;
import javafx.stage.WindowEvent;

/** Closes the window, but asks first while calls wait. */
public final class Quitting {
    private static final ButtonType QUIT = new ButtonType("Quit", ButtonData.OTHER);

    private final WaitingCalls waiting;
    private final Runnable release;
    private final Tasks tasks;
    private final Stage stage;
    private boolean asking;

    public Quitting(WaitingCalls waiting, Runnable release, Tasks tasks, Stage stage) {
        this.waiting = waiting;
        this.release = release;
        this.tasks = tasks;
        this.stage = stage;
    }

    public void install() {
        stage.addEventFilter(KeyEvent.KEY_PRESSED, key -> {
            if (Shortcut.QUIT.matches(key)) {
                key.consume();
                request(stage);
            }
        });
        stage.setOnCloseRequest(close -> {
            if (waiting.count() > 0) {
                close.consume();
                ask();
            }
        });
    }

    /** As if the window's close button were clicked. */
    static void request(Stage stage) {
        stage.fireEvent(new WindowEvent(stage, WindowEvent.WINDOW_CLOSE_REQUEST));
    }

    private void ask() {
        if (asking) {
            return;
        }
        asking = true;
        var question = new Alert(
                Alert.AlertType.WARNING,
                "No waiting call will be allowed. Each goes back to its agent's own prompt, or is refused where there is"
                        + " none.",
                QUIT,
                ButtonType.CANCEL);
        question.initOwner(stage);
        question.setTitle("Quit Countersign");
        question.setHeaderText("Quit with " + Words.count(waiting.count(), "call") + " waiting?");
        question.getDialogPane().setMinHeight(Region.USE_PREF_SIZE);
        question.getDialogPane().lookupButton(QUIT).setId("quit");
        var cancel = (Button) question.getDialogPane().lookupButton(ButtonType.CANCEL);
        cancel.setDefaultButton(true);
        question.setOnHidden(_ -> {
            asking = false;
            if (QUIT.equals(question.getResult())) {
                tasks.change(release, stage::hide);
            }
        });
        stage.setIconified(false);
        question.show();
        cancel.requestFocus();
    }
}

package countersign.ui.common;

import java.time.Duration;
import javafx.animation.Animation;
import javafx.animation.KeyFrame;
import javafx.animation.Timeline;
import javafx.scene.Node;
import javafx.scene.Scene;

/** Repeats an action while a screen is in view, for what other programs can change without telling the console. */
public final class Poll {
    private final Timeline timer;

    /** The action is skipped while {@code node} is in no window that is showing. */
    public Poll(Node node, Duration period, Runnable action) {
        timer = new Timeline(new KeyFrame(javafx.util.Duration.millis((double) period.toMillis()), _ -> {
            Scene scene = node.getScene();
            if (scene != null && scene.getWindow() != null && scene.getWindow().isShowing()) {
                action.run();
            }
        }));
        timer.setCycleCount(Animation.INDEFINITE);
    }

    public void setRunning(boolean running) {
        if (running) {
            timer.play();
        } else {
            timer.stop();
        }
    }
}

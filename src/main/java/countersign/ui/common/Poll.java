package countersign.ui.common;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.stage.Stage;

/** Keeps a screen up to date while it is in view, also with what other programs change without telling the console. */
public final class Poll {
    /** However fast changes are announced, the action runs no more often than this for them. */
    private static final Duration LEAST_GAP = Duration.ofMillis(400);

    private final Node node;
    private final Duration period;
    private final Runnable action;
    private final AtomicBoolean announced = new AtomicBoolean();
    private volatile boolean running;
    private volatile long lastRun = System.nanoTime() - LEAST_GAP.toNanos();
    private boolean ticking;

    /** The action is skipped while {@code node} is in no window that can be seen. */
    public Poll(Node node, Duration period, Runnable action) {
        this.node = node;
        this.period = period;
        this.action = action;
    }

    public void setRunning(boolean nowRunning) {
        running = nowRunning;
        awaitTick();
    }

    /** Runs the action soon. It is for any thread, and costs nothing while the screen is hidden. */
    public void changed() {
        if (running && !announced.getAndSet(true)) {
            Tasks.after(LEAST_GAP.minusNanos(System.nanoTime() - lastRun), () -> {
                announced.set(false);
                run();
            });
        }
    }

    private void awaitTick() {
        if (running && !ticking) {
            ticking = true;
            Tasks.after(period, () -> {
                ticking = false;
                awaitTick();
                run();
            });
        }
    }

    private void run() {
        Scene scene = node.getScene();
        if (running
                && scene != null
                && scene.getWindow() instanceof Stage stage
                && stage.isShowing()
                && !stage.isIconified()) {
            lastRun = System.nanoTime();
            action.run();
        }
    }
}

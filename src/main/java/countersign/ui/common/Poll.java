package countersign.ui.common;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.stage.Stage;
import javafx.stage.Window;

/** Keeps a screen up to date while it is in view, also with what other programs change without telling the console. */
public final class Poll {
    /** However fast changes are announced, the action runs no more often than this for them. */
    private static final Duration LEAST_GAP = Duration.ofMillis(400);

    private static final Duration FIRST_PAUSE = Duration.ofSeconds(1);
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(16);

    private final Node node;
    private final Duration first;
    private final Duration longest;
    private final Runnable action;
    private final AtomicBoolean announced = new AtomicBoolean();
    private volatile boolean running;
    private volatile long lastRun = System.nanoTime() - LEAST_GAP.toNanos();
    private int series;

    /** The action is skipped while {@code node} is in no window that can be seen. */
    public Poll(Node node, Duration period, Runnable action) {
        this(node, period, period, action);
    }

    private Poll(Node node, Duration first, Duration longest, Runnable action) {
        this.node = node;
        this.first = first;
        this.longest = longest;
        this.action = action;
    }

    /** Looks less and less often while the screen is left alone, and again at once when the person returns to the window. */
    public static Poll forOutsideChanges(Node node, Runnable action) {
        var poll = new Poll(node, FIRST_PAUSE, LONGEST_PAUSE, action);
        node.sceneProperty()
                .flatMap(Scene::windowProperty)
                .flatMap(Window::focusedProperty)
                .subscribe((before, focused) -> {
                    if (Boolean.FALSE.equals(before) && Boolean.TRUE.equals(focused)) {
                        poll.changed();
                    }
                    poll.restart();
                });
        Stream.of(MouseEvent.MOUSE_PRESSED, KeyEvent.KEY_PRESSED)
                .forEach(input -> node.addEventFilter(input, _ -> poll.restart()));
        return poll;
    }

    public void setRunning(boolean nowRunning) {
        if (running != nowRunning) {
            running = nowRunning;
            restart();
        }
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

    private void restart() {
        awaitTick(++series, first);
    }

    private void awaitTick(int own, Duration pause) {
        if (running) {
            Tasks.after(pause, () -> {
                if (own == series) {
                    awaitTick(own, Collections.min(List.of(pause.multipliedBy(2), longest)));
                    run();
                }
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

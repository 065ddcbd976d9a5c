package countersign.ui.activity;

import countersign.ui.common.Fxml;
import countersign.ui.common.Tasks;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;
import javafx.scene.Parent;

/** Parts of the screen that join it one after another, so that opening it never holds the window for long. */
final class LatePanes {
    /** Long enough for a key press or a frame to get in between. */
    private static final Duration GAP = Duration.ofMillis(10);

    private final Tasks tasks;
    private final Deque<Runnable> ready = new ArrayDeque<>();

    LatePanes(Tasks tasks) {
        this.tasks = tasks;
    }

    /** The nodes are made off the window's thread, so the controller must bind nothing before {@code attach} runs. */
    void load(String name, Object controller, Consumer<Parent> attach) {
        tasks.<Parent>loader(pane -> enqueue(() -> {
                    attach.accept(pane);
                    // Now, or the next frame would style it together with the list's rows.
                    pane.applyCss();
                }))
                .load(() -> Fxml.load(name, controller));
    }

    private void enqueue(Runnable step) {
        ready.add(step);
        if (ready.size() == 1) {
            Tasks.after(GAP, this::next);
        }
    }

    private void next() {
        ready.remove().run();
        if (!ready.isEmpty()) {
            Tasks.after(GAP, this::next);
        }
    }
}

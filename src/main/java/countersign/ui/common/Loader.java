package countersign.ui.common;

import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads one thing at a time, and of the requests made meanwhile runs only the latest. For the window's thread. */
public final class Loader<T> {
    private final Tasks tasks;
    private final Consumer<T> show;
    private final Consumer<String> failed;
    private @Nullable Supplier<T> next;
    private boolean busy;

    public Loader(Tasks tasks, Consumer<T> show, Consumer<String> failed) {
        this.tasks = tasks;
        this.show = show;
        this.failed = failed;
    }

    /** Every result is shown, in order, so the one for the last request is shown last. */
    public void load(Supplier<T> work) {
        next = work;
        startNext();
    }

    private void startNext() {
        Supplier<T> work = next;
        if (busy || work == null) {
            return;
        }
        busy = true;
        next = null;
        tasks.read(work, result -> finish(() -> show.accept(result)), cause -> finish(() -> failed.accept(cause)));
    }

    private void finish(Runnable report) {
        try {
            report.run();
        } finally {
            busy = false;
            startNext();
        }
    }
}

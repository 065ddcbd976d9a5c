package countersign.ui.common;

import java.time.Duration;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads one thing at a time, and of the requests made meanwhile runs only the latest. For the window's thread. */
public final class Loader<T> {
    private static final Duration PATIENCE = Duration.ofSeconds(2);

    private final Tasks tasks;
    private final Consumer<T> show;
    private final Consumer<String> failed;
    private @Nullable Supplier<T> next;
    private boolean busy;
    private int started;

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

    /** As {@link #load}, but gives up on an earlier read that does not end, such as one of a stalled network drive. */
    public void loadSoon(Supplier<T> work) {
        int ahead = started;
        load(work);
        if (started == ahead) {
            tasks.later(PATIENCE, () -> {
                if (started == ahead) {
                    busy = false;
                    startNext();
                }
            });
        }
    }

    /** Drops what was asked for so far. The next request does not wait for a read that is still under way. */
    public void abandon() {
        started++;
        next = null;
        busy = false;
    }

    private void startNext() {
        Supplier<T> work = next;
        if (busy || work == null) {
            return;
        }
        busy = true;
        next = null;
        int run = ++started;
        tasks.read(
                work,
                result -> finish(run, () -> show.accept(result)),
                cause -> finish(run, () -> failed.accept(cause)));
    }

    private void finish(int run, Runnable report) {
        if (run != started) {
            return;
        }
        try {
            report.run();
        } finally {
            // Showing a result may have abandoned it, and started another read.
            if (run == started) {
                busy = false;
                startNext();
            }
        }
    }
}

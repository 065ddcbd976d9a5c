package countersign.threads;

import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

/** Runs a chore again and again on a thread of its own. A failure is reported, and costs only that run. */
public final class Repeater implements AutoCloseable {
    /** A chore may be stuck on a network drive, and must not keep the console from quitting. */
    private static final long CLOSE_PATIENCE_SECONDS = 10;

    private static final long SOON_MILLIS = 100;

    private final ScheduledThreadPoolExecutor thread;
    private final Runnable chore;
    private final AtomicBoolean due = new AtomicBoolean();

    public Repeater(String name, Duration first, Duration pause, Runnable chore) {
        this.chore = chore;
        thread = new ScheduledThreadPoolExecutor(
                1, Thread.ofPlatform().name(name).daemon().factory());
        thread.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
        var _ = thread.scheduleWithFixedDelay(
                () -> attempt(chore), first.toMillis(), pause.toMillis(), TimeUnit.MILLISECONDS);
    }

    /** Treats a failure as uncaught, which logs and shows it. An executor would swallow it, and never run the chore again. */
    public static void attempt(Runnable chore) {
        try {
            chore.run();
        } catch (RuntimeException | Error e) {
            Thread.currentThread().getUncaughtExceptionHandler().uncaughtException(Thread.currentThread(), e);
        }
    }

    /** Runs the chore once more in a moment, however often this is called meanwhile. */
    public void soon() {
        if (!due.getAndSet(true)) {
            try {
                var _ = thread.schedule(
                        () -> {
                            due.set(false);
                            attempt(chore);
                        },
                        SOON_MILLIS,
                        TimeUnit.MILLISECONDS);
            } catch (RejectedExecutionException closed) {
                // There are no more runs.
            }
        }
    }

    /** False after closing if a run is stuck. */
    public boolean hasStopped() {
        return thread.isTerminated();
    }

    public boolean isClosed() {
        return thread.isShutdown();
    }

    /** Lets a run that is under way finish. */
    @Override
    public void close() {
        finish(thread);
    }

    static void finish(ExecutorService threads) {
        threads.shutdown();
        try {
            var _ = threads.awaitTermination(CLOSE_PATIENCE_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}

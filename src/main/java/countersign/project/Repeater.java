package countersign.project;

import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** Runs a chore again and again on a thread of its own. A failure is reported, and costs only that run. */
public final class Repeater implements AutoCloseable {
    /** A chore may be stuck on a network drive, and must not keep the console from quitting. */
    private static final long FAREWELL_SECONDS = 10;

    private final ScheduledExecutorService thread;

    public Repeater(String name, Duration first, Duration pause, Runnable chore) {
        thread = Executors.newSingleThreadScheduledExecutor(
                Thread.ofPlatform().name(name).daemon().factory());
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
            var _ = threads.awaitTermination(FAREWELL_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}

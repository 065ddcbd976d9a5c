package countersign.rig;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;

/** Waits for the console's timers, which cannot be seen from outside when they change nothing. */
public final class Timers {
    private Timers() {}

    /**
     * Returns once {@code thread} has run every timer that was set for it and is due within {@code time}. A sleep could end
     * before them on a busy machine. This cannot, since the JDK's one scheduler fires delayed tasks in order.
     */
    public static void awaitThoseDue(Duration time, Executor thread) {
        CompletableFuture.runAsync(
                        () -> {}, CompletableFuture.delayedExecutor(time.toNanos(), TimeUnit.NANOSECONDS, thread))
                .orTimeout(Programs.PATIENCE.toSeconds(), TimeUnit.SECONDS)
                .join();
    }
}

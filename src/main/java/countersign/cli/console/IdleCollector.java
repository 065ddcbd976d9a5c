package countersign.cli.console;

import countersign.threads.Repeater;
import java.time.Duration;

/**
 * Gives memory back once the console is quiet. Left to itself, the collector lets the old generation grow and never
 * shrinks it, so that a day's cards would stay resident.
 */
final class IdleCollector implements Runnable {
    private static final Duration PAUSE = Duration.ofSeconds(5);
    private static final long QUIET_BYTES = 1 << 20;
    private static final long WORTH_BYTES = 4 << 20;

    private final Runtime runtime = Runtime.getRuntime();
    private long used;
    private long settled = runtime.totalMemory();

    private IdleCollector() {}

    static Repeater start() {
        return new Repeater("memory", PAUSE, PAUSE, new IdleCollector());
    }

    @Override
    public void run() {
        long before = used;
        used = runtime.totalMemory() - runtime.freeMemory();
        if (Math.abs(used - before) < QUIET_BYTES && runtime.totalMemory() > settled + WORTH_BYTES) {
            System.gc();
            settled = runtime.totalMemory();
        }
    }
}

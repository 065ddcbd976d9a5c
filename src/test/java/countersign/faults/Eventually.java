package countersign.faults;

import static org.awaitility.Awaitility.await;

import countersign.rig.Programs;
import java.time.Duration;
import org.awaitility.core.ThrowingRunnable;

/** Waits for something that the console does by itself. Only a failure waits long. */
final class Eventually {
    private Eventually() {}

    static void eventually(ThrowingRunnable check) {
        await().dontCatchUncaughtExceptions()
                .pollInSameThread()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(20))
                .atMost(Programs.PATIENCE)
                .untilAsserted(check);
    }
}

package countersign.faults;

import countersign.rig.Programs;
import java.time.Instant;

/** Waits for something that the console does by itself. Only a failure waits long. */
final class Eventually {
    interface Check {
        void run() throws Exception;
    }

    private Eventually() {}

    static void eventually(Check check) throws Exception {
        Instant end = Instant.now().plus(Programs.PATIENCE);
        while (true) {
            try {
                check.run();
                return;
            } catch (AssertionError notYet) {
                if (Instant.now().isAfter(end)) {
                    throw notYet;
                }
                Thread.sleep(20);
            }
        }
    }
}

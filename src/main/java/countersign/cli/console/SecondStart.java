package countersign.cli.console;

import countersign.project.Home;
import countersign.server.SocketClient;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Asks the console that already runs on a home to show its window. */
public final class SecondStart {
    /** The other console may itself have only just started, with the lock taken and no socket yet. */
    private static final Duration PATIENCE = Duration.ofSeconds(3);

    private static final Duration PAUSE = Duration.ofMillis(100);

    private SecondStart() {}

    /** Returns whether that console answered. */
    public static boolean raise(Home home) {
        var asking = new FutureTask<>(() -> ask(home));
        Thread.startVirtualThread(asking);
        try {
            return asking.get(PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
        } catch (ExecutionException | TimeoutException e) {
            return false;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        } finally {
            asking.cancel(true);
        }
    }

    private static boolean ask(Home home) throws InterruptedException {
        while (true) {
            try (var client = new SocketClient(home.socket())) {
                return client.post("/v1/raise", "").status() == 200;
            } catch (IOException notListening) {
                Thread.sleep(PAUSE);
            }
        }
    }
}

package countersign.server;

import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** The threads that parse and decide. Large requests take turns on one, so they neither delay the rest nor add up in memory. */
final class Workers implements AutoCloseable {
    private static final int LARGE = 128 << 10;

    private final ExecutorService usual = Executors.newFixedThreadPool(
            4, Thread.ofPlatform().name("request-", 1).daemon().factory());
    private final ExecutorService large = Executors.newSingleThreadExecutor(
            Thread.ofPlatform().name("request-large").daemon().factory());

    Executor forBody(int bytes) {
        return bytes > LARGE ? large : usual;
    }

    boolean isClosed() {
        return usual.isShutdown();
    }

    @Override
    public void close() {
        large.close();
        usual.close();
    }
}

package countersign.server;

import countersign.threads.ElasticPool;
import java.time.Duration;
import java.util.concurrent.Executor;

/** The threads that parse and decide. Large requests take turns on one, so they neither delay the rest nor add up in memory. */
final class Workers implements AutoCloseable {
    private static final int LARGE = 128 << 10;

    private final ElasticPool usual = new ElasticPool("request", 4, Duration.ofMillis(250));
    private final ElasticPool large = new ElasticPool("request-large", 1, Duration.ofSeconds(10));

    Executor forBody(int bytes) {
        return bytes > LARGE ? large : usual;
    }

    boolean isClosed() {
        return usual.isClosed();
    }

    @Override
    public void close() {
        large.close();
        usual.close();
    }
}

package countersign.faults;

import static org.assertj.core.api.Assertions.assertThat;

import countersign.server.SocketClient;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;

/** Another agent, which makes covered calls, on a new connection each, for as long as a fault lasts. */
final class Bystander implements AutoCloseable {
    private final Bodies bodies;
    private final CompletableFuture<?> calling;
    private volatile boolean stopped;

    Bystander(Bodies bodies) {
        this.bodies = bodies;
        call();
        calling = CompletableFuture.runAsync(
                () -> {
                    while (!stopped) {
                        call();
                        LockSupport.parkNanos(Duration.ofMillis(10).toNanos());
                    }
                },
                Thread::startVirtualThread);
    }

    void call() {
        try (var client = new SocketClient(bodies.home().socket())) {
            assertThat(client.post("/v1/calls", bodies.call("covered", "{}")).body())
                    .startsWith("{\"decision\":\"allow\"");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Fails if any call was not allowed. */
    @Override
    public void close() {
        stopped = true;
        calling.join();
        call();
    }
}

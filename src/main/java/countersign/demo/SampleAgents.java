package countersign.demo;

import countersign.server.SocketClient;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;

/** Plays the demo's conversations side by side until it is closed. */
public final class SampleAgents implements AutoCloseable {
    private static final Duration THINKING = Duration.ofMillis(1200);

    private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();

    /** {@code log} hears what each agent was told. */
    public SampleAgents(DemoFolder folder, Consumer<String> log) {
        this(folder, THINKING, log);
    }

    SampleAgents(DemoFolder folder, Duration thinking, Consumer<String> log) {
        int position = 0;
        for (JsonNode script : folder.conversations()) {
            Duration headStart = thinking.multipliedBy(position++);
            threads.execute(() -> {
                try (var client = new SocketClient(folder.home().socket())) {
                    Thread.sleep(headStart);
                    new SampleConversation(script, folder, client, thinking, log).play();
                } catch (IOException | InterruptedException e) {
                    if (!threads.isShutdown()) {
                        log.accept("A sample agent stopped: " + e.getMessage());
                    }
                }
            });
        }
    }

    @Override
    public void close() {
        threads.shutdownNow();
        threads.close();
    }
}

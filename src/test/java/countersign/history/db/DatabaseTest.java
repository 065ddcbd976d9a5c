package countersign.history.db;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;

class DatabaseTest {
    /** As Activity reads a call's rules within its row, while a corrupt file is being replaced. */
    @Test
    void closingDoesNotDeadlockWithANestedRead() throws Exception {
        for (int round = 0; round < 50; round++) {
            Database database = Database.inMemory();
            var reading = new CountDownLatch(1);
            CompletableFuture<?> reader = CompletableFuture.runAsync(
                    () -> database.browser().first("SELECT 1", _ -> {
                        reading.countDown();
                        while (true) {
                            database.browser();
                        }
                    }),
                    Thread.ofPlatform().daemon()::start);
            reading.await();

            CompletableFuture<?> closed = CompletableFuture.runAsync(
                    database::close, Thread.ofPlatform().daemon()::start);

            assertThat(closed).succeedsWithin(Duration.ofSeconds(20));
            assertThat(reader)
                    .failsWithin(Duration.ofSeconds(20))
                    .withThrowableThat()
                    .withMessageContaining("is closed");
        }
    }
}

package countersign.history.recording;

import countersign.grant.StoreFailure;
import countersign.history.db.Database;
import countersign.project.config.Config;
import countersign.threads.Repeater;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Deletes old calls that no person answered, and nothing else. */
public final class Pruner implements AutoCloseable {
    private static final Duration FIRST = Duration.ofMinutes(1);
    private static final Duration EVERY = Duration.ofHours(1);

    /** An answer shares the writing connection, so each step is small and leaves a gap after it. */
    private static final int STEP = 250;

    private static final Duration GAP = Duration.ofMillis(20);

    private final Database database;
    private final Supplier<Config> config;
    private final Consumer<String> problems;
    private volatile @Nullable Repeater repeater;
    private volatile boolean closed;

    public Pruner(Database database, Supplier<Config> config, Consumer<String> problems) {
        this.database = database;
        this.config = config;
        this.problems = problems;
    }

    /** Prunes shortly, and then now and again. */
    public void start() {
        repeater = new Repeater("prune", FIRST, EVERY, () -> prune(Instant.now()));
    }

    /** Deletes what is too old at {@code now}. Reports a failure instead of throwing it. */
    public void prune(Instant now) {
        try {
            while (!closed && step(now) == STEP) {
                Thread.sleep(GAP);
            }
        } catch (StoreFailure e) {
            problems.accept(e.getMessage() + " Old calls will be pruned when it can be written.");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public void close() {
        closed = true;
        if (repeater != null) {
            repeater.close();
        }
    }

    /** The setting is read at each step, so that raising it stops a run that is under way. */
    private int step(Instant now) {
        Optional<Integer> keepDays = config.get().history().keepDays();
        if (keepDays.isEmpty()) {
            return 0;
        }
        database.follow();
        return database.writer()
                .update(
                        "DELETE FROM calls WHERE id IN"
                                + " (SELECT id FROM calls WHERE decided_by <> 'human' AND coalesce(imported, at) < ? LIMIT ?)",
                        now.minus(Duration.ofDays(keepDays.get())).toEpochMilli(),
                        STEP);
    }
}

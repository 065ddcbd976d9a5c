package countersign.ui.presence;

import countersign.gate.Pending;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Decides when waiting calls are worth a notification: those that the person has not seen, and once for a burst. */
final class Announcer {
    /** Calls that arrive together are told together, and one that is over at once is not told at all. */
    static final Duration GATHER = Duration.ofMillis(600);

    /** The least time between two notifications. */
    static final Duration QUIET = Duration.ofSeconds(10);

    private final Supplier<List<Pending>> waiting;
    private final BooleanSupplier watched;
    private final BiConsumer<Duration, Runnable> timer;
    private final Consumer<List<Pending>> announce;
    private final AtomicBoolean due = new AtomicBoolean();
    private volatile Set<Long> known = Set.of();

    /**
     * @param watched whether the person is at the window
     * @param timer runs an action after a delay, off the window's thread
     */
    Announcer(
            Supplier<List<Pending>> waiting,
            BooleanSupplier watched,
            BiConsumer<Duration, Runnable> timer,
            Consumer<List<Pending>> announce) {
        this.waiting = waiting;
        this.watched = watched;
        this.timer = timer;
        this.announce = announce;
    }

    /** For any thread, whenever the queue may have changed. */
    void changed() {
        if (!due.getAndSet(true)) {
            timer.accept(GATHER, this::look);
        }
    }

    private void look() {
        List<Pending> calls = waiting.get();
        List<Pending> fresh = calls.stream().filter(this::isNew).toList();
        known = calls.stream().map(Pending::id).collect(Collectors.toSet());
        if (!fresh.isEmpty() && !watched.getAsBoolean()) {
            timer.accept(QUIET, this::look);
            announce.accept(fresh);
            return;
        }
        due.set(false);
        if (waiting.get().stream().anyMatch(this::isNew)) {
            changed();
        }
    }

    private boolean isNew(Pending call) {
        return !known.contains(call.id());
    }
}

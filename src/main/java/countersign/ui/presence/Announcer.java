package countersign.ui.presence;

import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Decides when waiting calls, or rows of the board, are worth a notification: those that the person has not seen, and once for a burst. */
final class Announcer<T> {
    /** Calls that arrive together are told together, and one that is over at once is not told at all. */
    static final Duration GATHER = Duration.ofMillis(600);

    /** The least time between two notifications. */
    static final Duration QUIET = Duration.ofSeconds(10);

    private final Supplier<List<T>> waiting;
    private final Function<T, Object> identity;
    private final BooleanSupplier watched;
    private final BiConsumer<Duration, Runnable> timer;
    private final Consumer<List<T>> announce;
    private final AtomicBoolean due = new AtomicBoolean();
    private volatile Set<Object> known = Set.of();

    /**
     * @param identity what must differ for one to be new
     * @param watched whether the person is at the window
     * @param timer runs an action after a delay, off the window's thread
     */
    Announcer(
            Supplier<List<T>> waiting,
            Function<T, Object> identity,
            BooleanSupplier watched,
            BiConsumer<Duration, Runnable> timer,
            Consumer<List<T>> announce) {
        this.waiting = waiting;
        this.identity = identity;
        this.watched = watched;
        this.timer = timer;
        this.announce = announce;
    }

    /** For any thread, whenever the list may have changed. */
    void changed() {
        if (!due.getAndSet(true)) {
            timer.accept(GATHER, this::look);
        }
    }

    private void look() {
        List<T> all = waiting.get();
        List<T> fresh = all.stream().filter(this::isNew).toList();
        known = all.stream().map(identity).collect(Collectors.toSet());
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

    private boolean isNew(T one) {
        return !known.contains(identity.apply(one));
    }
}

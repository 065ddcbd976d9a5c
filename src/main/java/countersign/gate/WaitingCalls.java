package countersign.gate;

import countersign.call.Outcome;
import countersign.history.recording.ActivityLog;
import countersign.policy.Rule;
import countersign.text.Words;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * The calls that wait for a person, in order of arrival. None holds a thread. Whoever {@link #claim}s a call first,
 * be it an answer, a new grant, the clock or a caller that left, is the only one to end it.
 */
public final class WaitingCalls {
    public static final int MAX_CALLS = 10_000;

    /** In characters of input. */
    private static final long MAX_SIZE = 128L << 20;

    private static final long MAX_PIECES = 2_000_000;

    private static final long FAREWELL_SECONDS = 10;

    private record Place(Weight weight, Future<?> expiry) {}

    /** The queue cannot take another call. */
    public static final class Full extends RuntimeException {
        Full(String cause) {
            super(cause);
        }
    }

    private final ActivityLog activity;
    private final Runnable changed;
    private final Map<Pending, Place> places = new LinkedHashMap<>();
    /** The calls that have been claimed, until their replies are given. */
    private final Set<Pending> ending = ConcurrentHashMap.newKeySet();

    private final ScheduledThreadPoolExecutor clock = new ScheduledThreadPoolExecutor(
            1, Thread.ofPlatform().name("expiry").daemon().factory());
    private volatile Consumer<Pending> expiryWatcher = _ -> {};
    private Weight total = Weight.NONE;

    WaitingCalls(ActivityLog activity, Runnable changed) {
        this.activity = activity;
        this.changed = changed;
        clock.setRemoveOnCancelPolicy(true);
    }

    public synchronized List<Pending> list() {
        return List.copyOf(places.keySet());
    }

    /** Names what is told, on any thread, of each call that expires. */
    public void onExpiry(Consumer<Pending> watcher) {
        expiryWatcher = watcher;
    }

    public synchronized int count() {
        return places.size();
    }

    synchronized boolean contains(Pending pending) {
        return places.containsKey(pending);
    }

    void add(Pending pending) {
        pending.reply().withdrawBy(() -> withdraw(pending));
        if (admit(pending, Weight.of(pending.subject()))) {
            changed.run();
        } else {
            end(pending, closing(pending), List.of());
        }
    }

    /** Takes the call out of the queue. False if it has ended, or another is ending it. */
    boolean claim(Pending pending) {
        synchronized (this) {
            Place place = places.remove(pending);
            if (place == null) {
                return false;
            }
            place.expiry().cancel(false);
            total = total.minus(place.weight());
            ending.add(pending);
        }
        var _ = pending.reply().whenComplete((_, _) -> ending.remove(pending));
        changed.run();
        return true;
    }

    /** Ends a call that never waited, or that the caller has claimed. */
    void end(Pending pending, Outcome outcome, List<Rule> rules) {
        activity.add(pending.record(outcome, null, rules));
        pending.reply().complete(outcome);
    }

    void endAll(Predicate<Pending> which, Function<Pending, Outcome> outcome) {
        list().stream().filter(which).forEach(pending -> endIfWaiting(pending, outcome.apply(pending)));
    }

    /** Releases every call without allowing it, and takes no more. An answer that is being stored is waited for. */
    void close() {
        synchronized (this) {
            clock.shutdownNow();
        }
        endAll(_ -> true, WaitingCalls::closing);
        CompletableFuture.allOf(ending.stream().map(Pending::reply).toArray(CompletableFuture<?>[]::new))
                .handle((_, _) -> true)
                .completeOnTimeout(false, FAREWELL_SECONDS, TimeUnit.SECONDS)
                .join();
    }

    private synchronized boolean admit(Pending pending, Weight weight) {
        if (clock.isShutdown()) {
            return false;
        }
        if (places.size() >= MAX_CALLS) {
            throw new Full(Words.count(MAX_CALLS, "call") + " are already waiting for an answer");
        }
        Weight after = total.plus(weight);
        if (after.size() > MAX_SIZE) {
            throw new Full("calls with " + (MAX_SIZE >> 20) + " MiB of input are already waiting for an answer");
        }
        if (after.pieces() > MAX_PIECES) {
            throw new Full("calls with " + Words.count(MAX_PIECES, "value")
                    + " and shell words are already waiting for an answer");
        }
        total = after;
        Future<?> expiry = clock.schedule(
                () -> expire(pending), pending.request().timeout().toMillis(), TimeUnit.MILLISECONDS);
        places.put(pending, new Place(weight, expiry));
        return true;
    }

    private boolean withdraw(Pending pending) {
        if (!claim(pending)) {
            return false;
        }
        var withdrawn =
                new Outcome(Outcome.Decision.DENY, Outcome.By.WITHDRAWN, "The caller went away before an answer.");
        activity.add(pending.record(withdrawn, null, List.of()));
        return pending.reply().completeExceptionally(new CancellationException());
    }

    private void expire(Pending pending) {
        if (claim(pending)) {
            end(pending, Outcome.EXPIRED, List.of());
            expiryWatcher.accept(pending);
        }
    }

    private void endIfWaiting(Pending pending, Outcome outcome) {
        if (claim(pending)) {
            end(pending, outcome, List.of());
        }
    }

    private static Outcome closing(Pending pending) {
        return new Outcome(
                pending.request().has(Request.Trait.HAND_BACK) ? Outcome.Decision.HAND_BACK : Outcome.Decision.DENY,
                Outcome.By.CLOSED,
                "The console closed before the user answered.");
    }
}

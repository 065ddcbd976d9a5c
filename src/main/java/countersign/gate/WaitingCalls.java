package countersign.gate;

import countersign.call.Outcome;
import countersign.history.ActivityLog;
import countersign.match.Rule;
import countersign.text.Words;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * The calls that wait for a person, in order of arrival. None holds a thread. Whoever {@link #claim}s a call first,
 * be it an answer, a new grant, the clock or a caller that left, is the only one to end it.
 */
public final class WaitingCalls {
    public static final int MAX_CALLS = 10_000;

    /** In characters of input, so that large calls cannot exhaust the memory before the count is reached. */
    private static final long MAX_SIZE = 128L << 20;

    /** The queue cannot take another call. */
    public static final class Full extends RuntimeException {
        Full(String cause) {
            super(cause);
        }
    }

    private final ActivityLog activity;
    private final Runnable changed;
    private final Map<Pending, Future<?>> expiries = new LinkedHashMap<>();
    private final ScheduledThreadPoolExecutor clock = new ScheduledThreadPoolExecutor(
            1, Thread.ofPlatform().name("expiry").daemon().factory());
    private long size;

    WaitingCalls(ActivityLog activity, Runnable changed) {
        this.activity = activity;
        this.changed = changed;
        clock.setRemoveOnCancelPolicy(true);
    }

    public synchronized List<Pending> list() {
        return List.copyOf(expiries.keySet());
    }

    public synchronized int count() {
        return expiries.size();
    }

    void add(Pending pending) {
        if (!admit(pending)) {
            end(pending, closing(pending), List.of());
            return;
        }
        var _ = pending.reply().whenComplete((_, cancelled) -> {
            if (cancelled != null) {
                endIfWaiting(
                        pending,
                        new Outcome(
                                Outcome.Decision.DENY, Outcome.By.WITHDRAWN, "The caller went away before an answer."));
            }
        });
        changed.run();
    }

    /** Takes the call out of the queue. False if it has ended, or another is ending it. */
    boolean claim(Pending pending) {
        synchronized (this) {
            Future<?> expiry = expiries.remove(pending);
            if (expiry == null) {
                return false;
            }
            expiry.cancel(false);
            size -= sizeOf(pending);
        }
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

    /** Releases every call without allowing it, and takes no more. */
    void close() {
        synchronized (this) {
            clock.shutdownNow();
        }
        endAll(_ -> true, WaitingCalls::closing);
    }

    private synchronized boolean admit(Pending pending) {
        if (clock.isShutdown()) {
            return false;
        }
        if (expiries.size() >= MAX_CALLS) {
            throw new Full(Words.count(MAX_CALLS, "call") + " are already waiting for an answer");
        }
        if (size + sizeOf(pending) > MAX_SIZE) {
            throw new Full("calls with " + (MAX_SIZE >> 20) + " MiB of input are already waiting for an answer");
        }
        size += sizeOf(pending);
        var expired = new Outcome(
                Outcome.Decision.DENY,
                Outcome.By.EXPIRED,
                "The request expired before the user answered. It was not run; you may ask again.");
        expiries.put(
                pending,
                clock.schedule(
                        () -> endIfWaiting(pending, expired),
                        pending.request().timeout().toMillis(),
                        TimeUnit.MILLISECONDS));
        return true;
    }

    private void endIfWaiting(Pending pending, Outcome outcome) {
        if (claim(pending)) {
            end(pending, outcome, List.of());
        }
    }

    private static Outcome closing(Pending pending) {
        return new Outcome(
                pending.request().has(Request.Trait.HAND_BACK) ? Outcome.Decision.HAND_BACK : Outcome.Decision.DENY,
                Outcome.By.EXPIRED,
                "The request expired: the console closed before the user answered.");
    }

    private static int sizeOf(Pending pending) {
        return pending.call().keys().call().length();
    }
}

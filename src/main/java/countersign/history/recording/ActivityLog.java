package countersign.history.recording;

import countersign.call.ConversationId;
import countersign.grant.StoreFailure;
import countersign.history.calls.CallIds;
import countersign.history.conversations.SearchIndex;
import countersign.history.db.Database;
import countersign.history.db.Sql;
import countersign.project.Problems;
import countersign.project.StandingProblems;
import countersign.threads.Repeater;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/** Notes events in batches on a thread of its own, so that recording adds nothing to a call. Never throws. */
public final class ActivityLog implements AutoCloseable {
    /** How many calls a history that is never written to disk holds. */
    public static final int IN_MEMORY_CALLS = 5000;

    private static final System.Logger LOG = System.getLogger(ActivityLog.class.getName());
    private static final long BATCH_MILLIS = 100;
    private static final long RETRY_MILLIS = 5000;

    /** How much may wait to be written, in characters of input. */
    private static final long MAX_BACKLOG = 48L << 20;

    private static final long EVENT_OVERHEAD = 4096;

    private final Database database;
    private final Problems problems;
    private final StandingProblems outage;
    private final AtomicLong lastId;
    private final List<Runnable> watchers = new CopyOnWriteArrayList<>();
    private final Object writing = new Object();
    private final ScheduledExecutorService thread = Executors.newSingleThreadScheduledExecutor(
            Thread.ofPlatform().name("history").daemon().factory());

    private final List<Event> backlog = new ArrayList<>();
    private long backlogSize;
    private boolean scheduled;
    private boolean failing;
    private boolean dropping;

    public ActivityLog(Database database, Problems problems) {
        this.database = database;
        this.problems = problems;
        this.outage = new StandingProblems(problems);
        this.lastId = new AtomicLong(highestId(database));
    }

    public long nextId() {
        return lastId.updateAndGet(CallIds::nextLive);
    }

    /** Runs after each batch that reaches the database. */
    public void watch(Runnable watcher) {
        watchers.add(watcher);
    }

    /** A caller that outruns the disk is made to wait for it, so the backlog stays bounded with nothing lost. */
    public void add(Event event) {
        if (enqueue(event) > MAX_BACKLOG) {
            flush();
        }
    }

    /** Writes what is waiting now, on the caller's thread, unless the last attempt failed and a retry is due. */
    public void flush() {
        if (!isFailing()) {
            write();
        }
    }

    /** Runs {@code erase} between two batches, then drops the conversation's events that are still to be written. */
    public void forget(ConversationId conversation, Runnable erase) {
        synchronized (writing) {
            erase.run();
            synchronized (this) {
                backlog.removeIf(event -> event.conversation().equals(conversation));
                backlogSize = backlog.stream().mapToLong(ActivityLog::size).sum();
            }
        }
        watchers.forEach(Runnable::run);
    }

    @Override
    public void close() {
        synchronized (this) {
            thread.shutdownNow();
        }
        thread.close();
        write();
    }

    /** Returns the size of the backlog. */
    private synchronized long enqueue(Event event) {
        if (failing && backlogSize > MAX_BACKLOG) {
            if (!dropping) {
                problems.report(
                        "Too many calls were waiting for the history, so later ones are missing from Activity.");
            }
            dropping = true;
        } else {
            backlog.add(event);
            backlogSize += size(event);
            schedule(BATCH_MILLIS);
        }
        return backlogSize;
    }

    private void write() {
        synchronized (writing) {
            List<Event> batch;
            synchronized (this) {
                batch = List.copyOf(backlog);
            }
            if (batch.isEmpty()) {
                return;
            }
            try {
                database.follow();
                // Another program may have added calls, or the file may be another by now.
                lastId.accumulateAndGet(EventRows.highestId(database.writer()), Math::max);
                store(batch);
                trim();
            } catch (StoreFailure e) {
                failed(e);
                return;
            }
        }
        watchers.forEach(Runnable::run);
    }

    /** Halves a batch that fails for its own sake, until only the event that cannot be written is lost. */
    private void store(List<Event> batch) {
        try {
            EventRows.write(database.writer(), batch, this::nextId);
        } catch (RuntimeException | Error e) {
            if (e instanceof Sql.Failure failure && failure.fault() != Sql.Fault.REJECTED) {
                throw e;
            }
            if (batch.size() > 1) {
                store(batch.subList(0, batch.size() / 2));
                store(batch.subList(batch.size() / 2, batch.size()));
                return;
            }
            LOG.log(System.Logger.Level.ERROR, "An event could not be recorded", e);
            problems.report("A call could not be recorded (" + e.getClass().getSimpleName()
                    + "), and is missing from Activity. The log in the home folder has the details.");
        }
        written(batch);
    }

    private synchronized boolean isFailing() {
        return failing;
    }

    private void trim() {
        if (!database.durable()) {
            database.writer()
                    .update(
                            "DELETE FROM calls WHERE id <= (SELECT id FROM calls ORDER BY id DESC LIMIT 1 OFFSET ?)",
                            IN_MEMORY_CALLS);
        }
    }

    private synchronized void written(List<Event> batch) {
        backlog.subList(0, batch.size()).clear();
        backlogSize -= batch.stream().mapToLong(ActivityLog::size).sum();
        failing = false;
        dropping = false;
        outage.set(List.of());
    }

    private synchronized void failed(StoreFailure failure) {
        if (!failing) {
            outage.set(List.of(
                    failure.getMessage() + " Calls are still answered, and will be recorded when it can be written."));
        }
        failing = true;
        schedule(RETRY_MILLIS);
    }

    private synchronized void schedule(long millis) {
        if (!scheduled && !thread.isShutdown()) {
            scheduled = true;
            var _ = thread.schedule(() -> Repeater.attempt(this::writeDue), millis, TimeUnit.MILLISECONDS);
        }
    }

    private void writeDue() {
        synchronized (this) {
            scheduled = false;
        }
        write();
        // Here, and not with each batch, since an answer waits for its own.
        if (!isFailing()) {
            SearchIndex.catchUpIfAble(database);
            database.emptyLog();
        }
    }

    private static long size(Event event) {
        return EVENT_OVERHEAD
                + (event instanceof Event.Decided call
                        ? call.subject().call().keys().call().length()
                        : 0);
    }

    private static long highestId(Database database) {
        try {
            return EventRows.highestId(database.writer());
        } catch (StoreFailure e) {
            // The time alone then decides the next id.
            return 0;
        }
    }
}

package countersign.ui.common;

import static java.util.Objects.requireNonNull;

import countersign.grant.StoreFailure;
import countersign.text.BadInput;
import countersign.threads.ElasticPool;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.application.Platform;

/** Takes the view-models' disk work off the window's thread, and brings the results back to it. */
public final class Tasks {
    private static final System.Logger LOG = System.getLogger(Tasks.class.getName());

    private final Executor reads;
    private final Executor writes;
    private final Executor window;
    private final Consumer<String> problems;

    /** {@code writes} must run its tasks one at a time, in order. */
    public Tasks(Executor reads, Executor writes, Executor window, Consumer<String> problems) {
        this.reads = reads;
        this.writes = writes;
        this.window = window;
        this.problems = problems;
    }

    public static Tasks forWindow(Consumer<String> problems) {
        return new Tasks(
                Executors.newCachedThreadPool(
                        Thread.ofPlatform().name("read-", 1).daemon().factory()),
                new ElasticPool("write", 1, Duration.ofSeconds(5)),
                Platform::runLater,
                problems);
    }

    /** Runs the action on the window's thread. Not an animation, which would wake it sixty times a second meanwhile. */
    public static void after(Duration delay, Runnable action) {
        after(delay, Platform::runLater, action);
    }

    /** Writes run in the order in which the person asked for them, and wait neither behind a read nor for ever behind a stuck write. */
    public <T> void write(Supplier<T> work, Consumer<T> done, Consumer<String> failed) {
        run(writes, work, done, failed);
    }

    /** A write whose failure is shown as a notice. */
    public <T> void write(Supplier<T> work, Consumer<T> done) {
        write(work, done, problems);
    }

    /** A write that has no result. */
    public void change(Runnable work, Runnable done, Consumer<String> failed) {
        write(
                () -> {
                    work.run();
                    return done;
                },
                Runnable::run,
                failed);
    }

    /** A write that has no result, and whose failure is shown as a notice. */
    public void change(Runnable work, Runnable done) {
        change(work, done, problems);
    }

    public <T> void read(Supplier<T> work, Consumer<T> done, Consumer<String> failed) {
        run(reads, work, done, failed);
    }

    /** A loader whose failures are shown as notices. */
    public <T> Loader<T> loader(Consumer<T> show) {
        return new Loader<>(this, show, problems);
    }

    /** A trigger for any thread. However often it fires meanwhile, the action runs once, on the window's thread. */
    public Runnable coalesced(Runnable action) {
        var due = new AtomicBoolean();
        return () -> {
            if (!due.getAndSet(true)) {
                window.execute(() -> {
                    due.set(false);
                    action.run();
                });
            }
        };
    }

    /** Runs the action on the window's thread after a delay. */
    public void later(Duration delay, Runnable action) {
        after(delay, window, action);
    }

    private static void after(Duration delay, Executor thread, Runnable action) {
        CompletableFuture.delayedExecutor(delay.toNanos(), TimeUnit.NANOSECONDS, thread)
                .execute(action);
    }

    private <T> void run(Executor executor, Supplier<T> work, Consumer<T> done, Consumer<String> failed) {
        executor.execute(() -> {
            Runnable next;
            try {
                T result = work.get();
                next = () -> done.accept(result);
            } catch (BadInput | StoreFailure e) {
                next = () -> failed.accept(requireNonNull(e.getMessage()));
            } catch (RuntimeException | Error e) {
                LOG.log(System.Logger.Level.ERROR, "A task of the window failed", e);
                next = () -> failed.accept(
                        "Something went wrong inside the console: " + e
                                + ". Try again, and restart Countersign if it keeps happening. The log in its home folder has the details.");
            }
            window.execute(next);
        });
    }
}

package countersign.threads;

import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * A fixed number of threads, not counting those that are stuck. A thread cannot be taken off a network drive that has
 * stopped answering, so others are started for the work behind it.
 */
public final class ElasticPool implements Executor, AutoCloseable {
    private static final int MAX_THREADS = 1024;

    private final int width;
    private final Duration patience;
    private final ThreadPoolExecutor pool;
    private final Map<Thread, Long> busySince = new ConcurrentHashMap<>();
    private final AtomicBoolean watching = new AtomicBoolean();

    /** Tasks start in order. {@code patience} is how long one may wait for something before it counts as stuck. */
    public ElasticPool(String name, int width, Duration patience) {
        this.width = width;
        this.patience = patience;
        this.pool = new ThreadPoolExecutor(
                width,
                width,
                0,
                TimeUnit.SECONDS,
                new LinkedBlockingQueue<>(),
                Thread.ofPlatform().name(name + "-", 1).daemon().factory());
    }

    @Override
    public void execute(Runnable task) {
        pool.execute(() -> {
            busySince.put(Thread.currentThread(), System.nanoTime());
            try {
                task.run();
            } finally {
                busySince.remove(Thread.currentThread());
            }
        });
        watch();
    }

    public boolean isClosed() {
        return pool.isShutdown();
    }

    /** Waits for the tasks, but not for ever. */
    @Override
    public void close() {
        Repeater.finish(pool);
    }

    private void watch() {
        if (!watching.getAndSet(true)) {
            CompletableFuture.delayedExecutor(patience.toMillis() / 2, TimeUnit.MILLISECONDS, Runnable::run)
                    .execute(this::resize);
        }
    }

    private synchronized void resize() {
        long stuck = busySince.entrySet().stream()
                .filter(busy -> System.nanoTime() - busy.getValue() > patience.toNanos() && isWaiting(busy.getKey()))
                .count();
        // A whole set of threads for each stuck one, since the tasks behind a stuck one are likely to need the same
        // drive.
        int size = (int) Math.min(MAX_THREADS, width * (1 + stuck));
        if (size > pool.getCorePoolSize()) {
            pool.setMaximumPoolSize(size);
            pool.setCorePoolSize(size);
        } else {
            pool.setCorePoolSize(size);
            pool.setMaximumPoolSize(size);
        }
        watching.set(false);
        if (size > width || !pool.getQueue().isEmpty()) {
            watch();
        }
    }

    /** Whether it waits for a lock or in a system call. More threads would not help one that is computing, and would cost memory. */
    private static boolean isWaiting(Thread thread) {
        StackTraceElement[] stack = thread.getStackTrace();
        return thread.getState() != Thread.State.RUNNABLE || (stack.length > 0 && stack[0].isNativeMethod());
    }
}

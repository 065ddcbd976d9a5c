package countersign.proxy;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Runs a program behind a protocol, and sees that neither it nor a card outlives the proxy. */
public final class Relay {
    /** How long the program has to finish once its input has ended, and its last output to drain. */
    private static final Duration TIME_TO_FINISH = Duration.ofSeconds(5);

    private static final Duration TIME_TO_STOP = Duration.ofSeconds(1);

    private final Process child;
    private final ConsoleLink console;
    private final Outlet toClient;
    private final Outlet toChild;
    private final Protocol protocol;
    private final Set<ProcessHandle> processes = ConcurrentHashMap.newKeySet();

    /** Starts the program, with this process's folder, environment and stderr. */
    public Relay(List<String> command, OutputStream out, ConsoleLink console, Protocol.Factory factory)
            throws IOException {
        this.child = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        this.console = console;
        this.toClient = new Outlet(out);
        this.toChild = new Outlet(child.getOutputStream());
        this.protocol = factory.between(toClient, toChild, console);
    }

    /** Returns the program's exit status. The rest of the clearing up is done as this process exits, also on a signal. */
    public int run(InputStream in) {
        Runtime.getRuntime().addShutdownHook(new Thread(this::stop));
        CompletableFuture<?> output = pump(child.getInputStream(), protocol::fromChild);
        CompletableFuture<?> input = pump(in, protocol::fromClient);
        CompletableFuture.anyOf(input, toClient.broken(), child.onExit()).join();
        if (child.isAlive()) {
            console.awaitRules();
        }
        // Once the program has exited, nothing leads to the processes that it leaves.
        if (child.isAlive()) {
            child.descendants().forEach(processes::add);
        }
        // A program that has stopped reading would block these writes.
        Thread closing = Thread.startVirtualThread(() -> {
            console.withdrawAll();
            toChild.close();
        });
        awaitAtMost(TIME_TO_FINISH, child.onExit());
        stopChild();
        awaitAtMost(TIME_TO_FINISH, output);
        try {
            closing.join(TIME_TO_STOP);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return child.onExit().join().exitValue();
    }

    static void awaitAtMost(Duration limit, CompletableFuture<?> event) {
        event.handle((_, _) -> true)
                .completeOnTimeout(false, limit.toMillis(), TimeUnit.MILLISECONDS)
                .join();
    }

    private void stop() {
        protocol.end();
        stopChild();
        console.awaitEvents();
    }

    /** With its descendants, because a launcher such as npx does not always pass a signal on. */
    private synchronized void stopChild() {
        if (child.isAlive()) {
            processes.add(child.toHandle());
            child.descendants().forEach(processes::add);
        }
        processes.forEach(ProcessHandle::destroy);
        awaitAtMost(
                TIME_TO_STOP,
                CompletableFuture.allOf(
                        processes.stream().map(ProcessHandle::onExit).toArray(CompletableFuture<?>[]::new)));
        processes.forEach(ProcessHandle::destroyForcibly);
        processes.clear();
    }

    private static CompletableFuture<?> pump(InputStream in, Consumer<Line> handler) {
        var ended = new CompletableFuture<Boolean>();
        Thread.ofPlatform().daemon().start(() -> {
            var lines = new LineReader(in);
            try {
                for (Line line = lines.next(); line != null; line = lines.next()) {
                    handler.accept(line);
                }
            } catch (IOException closed) {
                // A broken pipe is an end of input like any other.
            } finally {
                ended.complete(true);
            }
        });
        return ended;
    }
}

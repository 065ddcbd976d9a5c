package countersign.bench;

import static org.awaitility.Awaitility.await;

import countersign.history.db.Visit;
import countersign.rig.ConsoleProcess;
import countersign.rig.Programs;
import countersign.rig.VirtualDisplay;
import countersign.server.SocketClient;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** 1,000,000 covered calls from 16 clients, all recorded: how fast they go, and what the console holds meanwhile. Linux only. */
public final class LoadBench {
    private static final int CLIENTS = 16;
    private static final int STAGES = 5;
    private static final int CALLS_A_STAGE = Integer.getInteger("calls", 1_000_000) / STAGES;

    /** A client connects anew and begins another conversation after this many calls, so that neither can leak unseen. */
    private static final int CALLS_A_VISIT = 100;

    private static final List<String> COMMANDS = List.of(
            "npm test -- case#",
            "git status && npm test -- case# 2>&1 | tail -20",
            "npm test -- --grep 'cart #' >/dev/null");

    private final Desk desk;
    private final long pid;
    private final AtomicInteger visits = new AtomicInteger();

    private LoadBench(Desk desk, long pid) {
        this.desk = desk;
        this.pid = pid;
    }

    static void main() throws Exception {
        Desk desk = Desk.withGrants(10_000);
        try (var display = new VirtualDisplay();
                var console = new ConsoleProcess(desk.home(), display)) {
            var bench = new LoadBench(desk, console.pid());
            System.out.printf(
                    "%10s %9s %9s %9s %9s %9s %12s %8s%n",
                    "calls", "a second", "median", "p99", "heap MiB", "RSS MiB", "descriptors", "threads");
            for (int stage = 1; stage <= STAGES; stage++) {
                bench.stage(stage * CALLS_A_STAGE);
            }
        }
    }

    /** The rate counts until the last call is in the database. */
    private void stage(int total) throws Exception {
        var times = new Times();
        long start = System.nanoTime();
        try (var clients = Executors.newFixedThreadPool(CLIENTS)) {
            Callable<Boolean> visit = () -> visit(times);
            for (Future<Boolean> done : clients.invokeAll(Collections.nCopies(CALLS_A_STAGE / CALLS_A_VISIT, visit))) {
                done.get();
            }
        }
        await().pollInterval(Duration.ofMillis(20)).atMost(Programs.PATIENCE).until(() -> recorded() == total);
        double seconds = (System.nanoTime() - start) / 1e9;

        System.out.printf(
                "%,10d %,9.0f %9.2f %9.2f %9.1f %9d %12d %8d%n",
                total,
                CALLS_A_STAGE / seconds,
                times.median(),
                times.percentile(99),
                liveHeap() / 1048576.0,
                Programs.residentMebibytes(pid),
                entries("fd"),
                entries("task"));
    }

    private boolean visit(Times times) throws IOException {
        int visit = visits.incrementAndGet();
        String conversation = visit % 2 == 0 ? Desk.CONVERSATION.session() : "visit" + visit;
        try (SocketClient client = desk.connect()) {
            for (int i = 0; i < CALLS_A_VISIT; i++) {
                String body = desk.call(
                        conversation, COMMANDS.get(i % COMMANDS.size()).replace("#", visit + "-" + i));
                long sent = System.nanoTime();
                if (!Desk.allows(client.post("/v1/calls", body))) {
                    throw new IllegalStateException("a covered call was not allowed");
                }
                times.since(sent);
            }
        }
        return true;
    }

    private long recorded() {
        return Visit.reading(desk.home().database(), sql -> sql.number("SELECT count(*) FROM calls"));
    }

    /** The histogram follows a full collection, and ends with the total of bytes. */
    private long liveHeap() throws IOException {
        String jcmd = Path.of(System.getProperty("java.home"), "bin/jcmd").toString();
        String histogram = Programs.run(new ProcessBuilder(jcmd, "" + pid, "GC.class_histogram"))
                .strip();
        return Long.parseLong(histogram.substring(histogram.lastIndexOf(' ') + 1));
    }

    private long entries(String folder) throws IOException {
        try (Stream<Path> entries = Files.list(Path.of("/proc", "" + pid, folder))) {
            return entries.count();
        }
    }
}

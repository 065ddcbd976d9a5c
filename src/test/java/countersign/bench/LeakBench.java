package countersign.bench;

import com.sun.management.OperatingSystemMXBean;
import countersign.call.Outcome;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import javafx.application.Platform;
import javax.management.JMException;
import javax.management.ObjectName;

/** Opens screens and conversations thousands of times while calls stream in, and looks at what is left behind. */
public final class LeakBench {
    private static final int STRETCHES = 4;
    private static final int OPENINGS = Integer.getInteger("openings", 500);
    private static final List<String> PLACES =
            List.of("projects", "activity", "agents", "settings", "queue", "conversations");
    private static final Pattern LISTENERS =
            Pattern.compile("(?m)^ *\\d+: +(\\d+) +\\d+ +\\S*(Listener|Binding|Subscription|Observer)");

    private final Workload load;
    private final DrivenWindow window;

    private LeakBench(Workload load, DrivenWindow window) {
        this.load = load;
        this.window = window;
    }

    static void main() throws Exception {
        DrivenWindow.startJavaFx();
        Workload load = Workload.of(Integer.getInteger("size", 1));
        try (var window = new DrivenWindow(load.home())) {
            new LeakBench(load, window).run();
        } finally {
            Platform.exit();
        }
    }

    private void run() throws Exception {
        coveredCalls();
        report("no screen opened yet");
        for (int stretch = 1; stretch <= STRETCHES; stretch++) {
            Thread agent = Thread.ofPlatform().start(() -> {
                while (!Thread.currentThread().isInterrupted()) {
                    coveredCall();
                    LockSupport.parkNanos(10_000_000);
                }
            });
            IntStream.range(0, OPENINGS).forEach(this::open);
            agent.interrupt();
            agent.join();
            window.act(window.click("place-queue"), () -> true);
            report("after %,d openings".formatted(stretch * OPENINGS));
        }
        for (String place : PLACES) {
            window.act(window.click("place-" + place), () -> true);
            System.out.printf("%-22s idle %4.1f%% of a core%n", place + " left open", idle());
        }
    }

    /** Each screen in turn, and then as many conversations. */
    private void open(int count) {
        int step = count % (2 * PLACES.size());
        window.act(
                step < PLACES.size()
                        ? window.click("place-" + PLACES.get(step))
                        : window.select("conversations", count % 50),
                () -> true);
    }

    private void report(String when) throws Exception {
        double covered = coveredCalls();
        double idle = idle();
        long listeners = LISTENERS
                .matcher(liveObjects())
                .results()
                .mapToLong(line -> Long.parseLong(line.group(1)))
                .sum();
        System.out.printf(
                "%-22s idle %4.1f%% of a core   heap %5.1f MiB   %,6d listeners   %d threads   a covered call %.3f ms%n",
                when,
                idle,
                ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() / 1048576.0,
                listeners,
                Thread.getAllStackTraces().size(),
                covered);
    }

    private double coveredCalls() {
        var times = new Times();
        for (int i = 0; i < 2000; i++) {
            long start = System.nanoTime();
            coveredCall();
            times.since(start);
        }
        window.console.activity().flush();
        return times.median();
    }

    private void coveredCall() {
        if (window.submit(Workload.BUSIEST, load.project(1), "npm test").join().decision() != Outcome.Decision.ALLOW) {
            throw new IllegalStateException("the call was not allowed");
        }
    }

    private static double idle() throws InterruptedException {
        var system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
        Thread.sleep(1000);
        long before = system.getProcessCpuTime();
        Thread.sleep(2000);
        return (system.getProcessCpuTime() - before) / 2e7;
    }

    /** Collects the garbage first. */
    private static String liveObjects() throws JMException {
        return (String) ManagementFactory.getPlatformMBeanServer()
                .invoke(
                        new ObjectName("com.sun.management:type=DiagnosticCommand"),
                        "gcClassHistogram",
                        new Object[] {new String[0]},
                        new String[] {String[].class.getName()});
    }
}

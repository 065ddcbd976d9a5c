package countersign.bench;

import countersign.history.Overview;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import javafx.application.Platform;

/** The Activity screen on a million calls: from an action until its result is laid out. */
public final class ActivityBench {
    private static final int WINDOWS = 7;
    private static final String A_CALL = "npm test -- src/checkout/case";

    private final Map<String, Times> waits = new LinkedHashMap<>();
    private final Map<String, Times> stalls = new LinkedHashMap<>();

    private ActivityBench() {}

    static void main() throws IOException {
        DrivenWindow.startJavaFx();
        try {
            Workload load = Workload.of(Integer.getInteger("size", 100));
            System.out.printf("%,d conversations, %,d calls%n", load.conversations(), load.calls());
            var cold = new ActivityBench();
            cold.visit(load);
            cold.report("In a new process, which loads the classes");
            var warm = new ActivityBench();
            for (int i = 0; i < WINDOWS; i++) {
                warm.visit(load);
            }
            warm.report("Medians of " + WINDOWS + " further windows");
        } finally {
            Platform.exit();
        }
    }

    private void visit(Workload load) {
        try (var window = new DrivenWindow(load.home())) {
            window.watchStalls();
            // As for a person, the window has been open for a moment.
            LockSupport.parkNanos(3_000_000_000L);
            BooleanSupplier everything = window.shows(A_CALL, "ran unasked");
            time(window, "First visit, with the overview", window.click("place-activity"), everything);
            time(window, "Open a call", window.select("recorded-calls", 0), window.shows("Its calls"));
            time(window, "Back to the overview", window.click("showOverview"), everything);
            time(
                    window,
                    "The dangerous calls",
                    window.click("ran-unasked"),
                    () -> window.shows("Dangerous and").getAsBoolean()
                            && window.lacks("You answered").getAsBoolean());
            time(window, "The calls that needed you", window.click("needed-you"), window.shows("You answered"));
            time(window, "The oldest call, from the chart", window.click("by-nobody"), window.shows("terraform"));
            time(window, "Clear the filters", window.click("clear-filters"), window.shows("You answered"));
            window.act(window.click("place-queue"), window.lacks(A_CALL));
            time(window, "Back to Activity", window.click("place-activity"), everything);

            long start = System.nanoTime();
            Overview.read(window.console.database(), LocalDate.now(ZoneId.systemDefault()), 28, ZoneId.systemDefault());
            waits.computeIfAbsent("The overview's queries alone", _ -> new Times())
                    .since(start);
        }
    }

    private void time(DrivenWindow window, String name, Runnable action, BooleanSupplier result) {
        window.takeLongestStall();
        long start = System.nanoTime();
        window.act(action, result);
        waits.computeIfAbsent(name, _ -> new Times()).since(start);
        // The frame is still to be drawn, and a person would not act again before that.
        LockSupport.parkNanos(300_000_000);
        stalls.computeIfAbsent(name, _ -> new Times())
                .since(System.nanoTime() - (long) (window.takeLongestStall() * 1e6));
    }

    private void report(String title) {
        System.out.printf(
                "%s. Load average %.1f. Ms until laid out (longest stall of the window's thread):%n",
                title, ManagementFactory.getOperatingSystemMXBean().getSystemLoadAverage());
        waits.forEach((name, times) -> System.out.printf(
                "  %-36s %5.0f%s%n",
                name,
                times.median(),
                stalls.containsKey(name) ? " (%.0f)".formatted(stalls.get(name).median()) : ""));
    }
}

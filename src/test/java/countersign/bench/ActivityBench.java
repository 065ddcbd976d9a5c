package countersign.bench;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.ToDoubleFunction;
import javafx.application.Platform;

/** The Activity screen on a million calls: from an action until its result is laid out. */
public final class ActivityBench {
    private static final int WINDOWS = 5;
    private static final String A_CALL = "npm test -- src/checkout/case";

    private record Sample(double laidOut, double processor, double stall, double stallOnProcessor) {}

    private final Map<String, List<Sample>> samples = new LinkedHashMap<>();

    private ActivityBench() {}

    static void main() throws IOException {
        DrivenWindow.startJavaFxOnDisplay();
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
        }
    }

    private void time(DrivenWindow window, String name, Runnable action, BooleanSupplier result) {
        window.takeLongestStall();
        window.takeLongestWork();
        long worked = processorNanos();
        long start = System.nanoTime();
        window.act(action, result);
        double laidOut = (System.nanoTime() - start) / 1e6;
        double processor = (processorNanos() - worked) / 1e6;
        // The frame is still to be drawn, and a person would not act again before that.
        LockSupport.parkNanos(500_000_000);
        samples.computeIfAbsent(name, _ -> new ArrayList<>())
                .add(new Sample(laidOut, processor, window.takeLongestStall(), window.takeLongestWork()));
    }

    private void report(String title) {
        System.out.printf(
                "%s, at a load average of %.1f. Ms until laid out; longest stall of the window's thread (processor time).%n",
                title, ManagementFactory.getOperatingSystemMXBean().getSystemLoadAverage());
        samples.forEach((name, taken) -> System.out.printf(
                "  %-34s %5.0f (%4.0f) %5.0f (%4.0f)%n",
                name,
                median(taken, Sample::laidOut),
                median(taken, Sample::processor),
                median(taken, Sample::stall),
                median(taken, Sample::stallOnProcessor)));
    }

    private static double median(List<Sample> taken, ToDoubleFunction<Sample> figure) {
        return taken.stream().mapToDouble(figure).sorted().toArray()[taken.size() / 2];
    }

    private static long processorNanos() {
        return ProcessHandle.current().info().totalCpuDuration().orElseThrow().toNanos();
    }
}

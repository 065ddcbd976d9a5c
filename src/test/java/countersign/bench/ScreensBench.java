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

/** Each screen on 100,000 conversations and a million calls: from an action until its result is laid out. */
public final class ScreensBench {
    private static final int WINDOWS = Integer.getInteger("windows", 5);
    private static final String A_CALL = "npm test -- src/checkout/case";

    private static final String SUMMARY = "until revoked, also after a resume";

    private record Sample(double laidOut, double processor, double stall, double stallOnProcessor) {}

    private final Map<String, List<Sample>> samples = new LinkedHashMap<>();

    private ScreensBench() {}

    static void main() throws IOException {
        DrivenWindow.startJavaFxOnDisplay();
        try {
            Workload load = Workload.kept(Integer.getInteger("size", 100));
            System.out.printf("%,d conversations, %,d calls%n", load.conversations(), load.calls());
            var cold = new ScreensBench();
            cold.visit(load);
            cold.report("In a new process, which loads the classes");
            var warm = new ScreensBench();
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
            time(window, "Conversations: first visit", window.click("place-conversations"), window.shows("No. 1 "));
            window.act(() -> {}, window.shows(SUMMARY));
            time(
                    window,
                    "Conversations: open a small one",
                    window.select("conversations", 1),
                    () -> window.lacks("No. 1 ").getAsBoolean()
                            && window.shows(SUMMARY).getAsBoolean());
            time(
                    window,
                    "Conversations: 10,000 grants",
                    window.select("conversations", 0),
                    window.shows("No. 1 ", SUMMARY));
            time(
                    window,
                    "Projects: first visit",
                    window.click("place-projects"),
                    window.shows("project0", "No grants", " allowed · "));
            time(window, "Projects: 5,000 grants", window.select("projects", 2), window.shows("git status"));
            time(window, "Agents: first visit", window.click("place-agents"), window.shows("It cannot", "Gemini CLI"));
            time(window, "Settings: first visit", window.click("place-settings"), window.shows("Theme"));
            BooleanSupplier everything = window.shows(A_CALL, "ran unasked");
            time(window, "Activity: first visit", window.click("place-activity"), everything);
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
            time(window, "Back to Projects", window.click("place-projects"), window.shows("git status"));
            time(window, "Back to Conversations", window.click("place-conversations"), window.shows(SUMMARY));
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

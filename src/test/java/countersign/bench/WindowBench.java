package countersign.bench;

import countersign.advice.Proposals;
import countersign.call.ConversationId;
import countersign.call.Outcome;
import countersign.gate.Answer;
import countersign.gate.Choice;
import countersign.gate.Pending;
import countersign.history.calls.CallExport;
import countersign.history.calls.CallFilter;
import countersign.history.calls.CallQueries;
import countersign.history.sloth.Stores;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import javafx.application.Platform;

/** Each screen at a usual size, at ten times it and at a hundred times it: from an action until its result is laid out. */
public final class WindowBench {
    private static final int ROUNDS = 3;
    private static final String FIRST_GRANT = "until revoked, also after a resume";
    private static final String A_CALL = "npm test -- src/checkout/case";

    /** For each action, a column for each size. */
    private static final Map<String, String> TABLE = new LinkedHashMap<>();

    private final Workload load;
    private final DrivenWindow window;
    private final Map<String, Times> waits = new LinkedHashMap<>();
    private final Map<String, Double> stalls = new HashMap<>();

    private WindowBench(Workload load, DrivenWindow window) {
        this.load = load;
        this.window = window;
    }

    static void main() throws Exception {
        DrivenWindow.startJavaFx();
        try {
            for (String size : System.getProperty("sizes", "1,10,100").split(",", -1)) {
                Workload load = Workload.of(Integer.parseInt(size));
                column("conversations, calls", "%,d  %,d".formatted(load.conversations(), load.calls()));
                column("projects, grants in view", "%,d  %,d".formatted(load.projects(), 2 * load.grants()));
                column("Gaunt Sloth conversations", "%,d".formatted(load.slothConversations()));
                try (var window = new DrivenWindow(load.home())) {
                    new WindowBench(load, window).screens();
                }
            }
            System.out.println(
                    "Median ms until laid out (longest stall of the window's thread). The first column's first visits load the classes.");
            TABLE.forEach((name, columns) -> System.out.printf("%-48s%s%n", name, columns));
            queue();
        } finally {
            Platform.exit();
        }
    }

    private void screens() throws IOException {
        window.watchStalls();
        time("Conversations: first visit, with grants", window.click("place-conversations"), window.shows(FIRST_GRANT));
        repeat(this::conversations);
        repeat(this::editor);
        time(
                "Projects: first visit",
                window.click("place-projects"),
                window.shows("project0", "No grants", " allowed · "));
        repeat(this::projects);
        time("Activity: first visit", window.click("place-activity"), window.shows(A_CALL));
        window.act(window.click("foldReads"), window.lacks("Folded"));
        repeat(this::activity);
        time(
                "Activity: export a twentieth of the calls",
                () -> CallExport.write(
                        new CallQueries(window.console.database()),
                        CallFilter.ALL.narrowed(null, Outcome.By.CONFIG, null, null, ""),
                        load.home().user().resolve("calls.jsonl")));
        time("Agents: first visit", window.click("place-agents"), window.shows("It cannot", "Gemini CLI"));
        time("Settings: first visit", window.click("place-settings"), window.shows("Theme"));
        repeat(this::revisits);
        for (Stores.Layout layout : Stores.Layout.values()) {
            gauntSloth(layout);
        }
        waits.forEach((name, times) -> column(name, "%,.0f (%,.0f)".formatted(times.median(), stalls.get(name))));
    }

    private void conversations() {
        time(
                "Conversations: search, one match",
                window.type("search", "zeppelin"),
                window.shows("No. 500 ", "make part500"));
        time(
                "Conversations: search, one letter, no match",
                window.type("search", "§"),
                window.shows("No conversation matches"));
        window.act(window.type("search", ""), window.shows("No. 1 ", "git show topic"));
        time(
                "Conversations: open a small one",
                window.select("conversations", 1),
                () -> window.lacks("No. 1 ").getAsBoolean()
                        && window.lacks("git show topic").getAsBoolean());
        time(
                "Conversations: open the one with most grants",
                window.select("conversations", 0),
                window.shows("No. 1 ", "git show topic"));
    }

    private void editor() {
        time("Grants: open the list", window.click("showGrants"), window.shows("made "));
        time("Grants: select one", window.select("grants", 1), window.shows("Show its calls"));
        time("Grants: revoke one", window.click("remove"), window.shows("Revoked “"));
        time("Grants: undo that", window.click("undo"), window.shows("Undone: "));
        time("Grants: revoke all", window.click("revokeAll"), window.lacks("Undone: "));
        time("Grants: undo all", window.click("undo"), window.shows("Undone: "));
        time("Grants: try a call", window.type("tryCall", "git status"), window.shows("Allowed. "));
        window.act(window.type("tryCall", ""), window.lacks("Allowed. "));
        time("Grants: open the form", window.click("add"), window.shows("Add a rule"));
        window.act(window.select("side", 1), window.lacks("decided differently"));
        time("Grants: trial of a rule on past calls", window.type("pattern", "ls"), window.shows("None of the"));
        time(
                "Grants: the trial after another key",
                window.type("pattern", A_CALL + load.calls() + ".test.ts"),
                window.shows("Allowed → Refused"));
        window.act(window.click("cancel"), window.lacks("Add a rule"));
        time("Grants: back to the summary", window.click("showSummary"), window.shows(FIRST_GRANT));
    }

    private void projects() {
        time("Projects: search", window.type("projectSearch", "project15"), window.lacks("project10"));
        time("Projects: clear the search", window.type("projectSearch", ""), window.shows("project10"));
        time("Projects: open the one with most grants", window.select("projects", 2), window.shows("git status"));
        window.act(window.select("projects", 1), window.shows("No grants"));
    }

    private void activity() {
        time("Activity: open a call", window.select("recorded-calls", 0), window.shows("Its calls"));
        time(
                "Activity: text that only the oldest call has",
                window.type("activity-search", "terraform"),
                window.shows("terraform destroy"));
        time("Activity: clear the filters", window.click("clear-filters"), window.shows(A_CALL));
        time(
                "Activity: outcome that only the oldest call has",
                window.select("outcome", 2),
                window.shows("terraform destroy"));
        window.act(window.click("clear-filters"), window.shows(A_CALL));
    }

    private void revisits() {
        time("Back to Projects", window.click("place-projects"), window.shows("project10"));
        time("Back to Activity", window.click("place-activity"), window.shows(A_CALL));
        time("Back to Agents", window.click("place-agents"), window.shows("It cannot"));
        time("Back to Settings", window.click("place-settings"), window.shows("Theme"));
        time("Back to Conversations", window.click("place-conversations"), window.shows(FIRST_GRANT));
    }

    private void gauntSloth(Stores.Layout layout) throws IOException {
        String name = "Gaunt Sloth, " + layout.name().toLowerCase(Locale.ROOT).replace('_', ' ') + ": ";
        Path store = load.slothStore(layout);
        window.act(window.click("askForStore"), window.shows("Open a Gaunt Sloth store"));
        window.act(window.type("storePath", store.toString()), () -> true);
        time(name + "open", window.click("openStore"), window.shows(store.toString(), "Gaunt Sloth · "));
        time(name + "first search", window.type("search", "xylophone"), window.shows("No conversation matches"));
        repeat(() -> {
            window.act(window.type("search", ""), window.shows("Gaunt Sloth · "));
            time(name + "later search", window.type("search", "xylophone"), window.shows("No conversation matches"));
        });
        window.act(window.type("search", ""), window.shows("Gaunt Sloth · "));
    }

    /** {@link AnswerBench} times the Queue. */
    private static void queue() throws IOException {
        Workload load = Workload.of(1);
        try (var window = new DrivenWindow(load.home())) {
            BiConsumer<Integer, String> ask = (calls, command) -> {
                IntStream.range(0, calls).forEach(i -> {
                    var _ = window.submit(new ConversationId("bench", "s" + i % 100), load.project(0), command);
                });
                window.act(() -> {}, window.shows("Deny always"));
                Pending first = window.console.waiting().list().getFirst();
                window.console.gate().answer(first, Answer.of(Choice.ALWAYS, Proposals.exact(first.subject())));
                window.act(() -> {}, window.lacks("Deny always"));
            };
            IntStream.range(0, 10).forEach(i -> ask.accept(1, "make warm" + i));
            window.watchStalls();
            ask.accept(1, "echo padding\n".repeat(770_000));
            System.out.printf("Queue, a 10 MB command: longest stall %.0f ms%n", window.takeLongestStall());
            ask.accept(1000, "make crowd");
            System.out.printf("Queue, 1,000 waiting calls: longest stall %.0f ms%n", window.takeLongestStall());
        }
    }

    private void time(String name, Runnable action, BooleanSupplier result) {
        time(name, () -> window.act(action, result));
    }

    private void time(String name, Runnable work) {
        window.takeLongestStall();
        long start = System.nanoTime();
        work.run();
        waits.computeIfAbsent(name, _ -> new Times()).since(start);
        // The frame is still to be drawn, and a person would not act again before that.
        LockSupport.parkNanos(40_000_000);
        stalls.merge(name, window.takeLongestStall(), Math::max);
    }

    private static void repeat(Runnable round) {
        IntStream.range(0, ROUNDS).forEach(_ -> round.run());
    }

    private static void column(String name, String figure) {
        TABLE.merge(name, "%20s".formatted(figure), String::concat);
    }
}

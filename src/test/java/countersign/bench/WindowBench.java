package countersign.bench;

import countersign.call.ConversationId;
import countersign.call.Outcome;
import countersign.call.ToolCall;
import countersign.gate.Answer;
import countersign.gate.Choice;
import countersign.gate.Console;
import countersign.gate.Pending;
import countersign.gate.Request;
import countersign.gate.Turn;
import countersign.match.Proposals;
import countersign.project.Home;
import countersign.text.Json;
import countersign.ui.MainWindow;
import countersign.ui.Theme;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.stage.Stage;

/** What the person and the agent wait for: a card to appear, an answer to land, and the window's thread under load. */
public final class WindowBench {
    private static final AtomicLong LONGEST_STALL = new AtomicLong();

    private final Console console;
    private final Path project;
    private final Stage stage;

    private WindowBench(Console console, Path project, Stage stage) {
        this.console = console;
        this.project = project;
        this.stage = stage;
    }

    public static void main(String[] args) throws Exception {
        System.setProperty("glass.platform", "Headless");
        System.setProperty("prism.order", "sw");
        Path folder = Files.createTempDirectory("countersign-bench").toRealPath();
        Home home = Home.of(Map.of("HOME", folder.toString()));
        home.create();
        Platform.startup(() -> {});
        try (var console = new Console(home)) {
            Stage stage = onWindow(() -> {
                Theme.LIGHT.apply();
                var shown = new Stage();
                new MainWindow(console, shown).build();
                shown.show();
                shown.setWidth(1000);
                return shown;
            });
            Thread.ofPlatform().daemon().start(WindowBench::watchStalls);
            new WindowBench(console, Files.createDirectory(folder.resolve("shop")), stage).run();
        } finally {
            Platform.exit();
            try (Stream<Path> files = Files.walk(folder)) {
                files.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
            }
        }
    }

    private void run() throws Exception {
        oneByOne("warm-up", 60, i -> "make warm" + i);
        oneByOne("a short command", 100, i -> "npm run job" + i + " 2>&1 | tail -n 5");
        oneByOne("a 10 MB command", 3, i -> "echo padding\n".repeat(770_000) + "ls " + i);

        LONGEST_STALL.set(0);
        for (int i = 0; i < 1000; i++) {
            var _ = submit("crowd" + i % 100, "make crowd");
        }
        awaitCard(true);
        Thread.sleep(1000);
        long start = System.nanoTime();
        answer(console.waiting().list().getFirst(), Choice.ALWAYS);
        System.out.printf(
                "1,000 waiting from 100 conversations: one grant leaves %d after %.0f ms; longest stall %.0f ms%n",
                console.waiting().count(), (System.nanoTime() - start) / 1e6, LONGEST_STALL.get() / 1e6);
    }

    private void oneByOne(String name, int count, IntFunction<String> command) throws Exception {
        double[] shown = new double[count];
        double[] released = new double[count];
        LONGEST_STALL.set(0);
        for (int i = 0; i < count; i++) {
            String text = command.apply(i);
            long arrived = System.nanoTime();
            var reply = submit(name, text);
            awaitCard(true);
            shown[i] = (System.nanoTime() - arrived) / 1e6;
            Thread.sleep(50);
            long pressed = System.nanoTime();
            answer(console.waiting().list().getFirst(), Choice.SESSION);
            reply.join();
            released[i] = (System.nanoTime() - pressed) / 1e6;
            awaitCard(false);
        }
        Arrays.sort(shown);
        Arrays.sort(released);
        System.out.printf(
                "%s: card laid out after %.1f ms, Session on disk and caller released after %.1f ms (medians of %d); longest stall %.0f ms%n",
                name, shown[count / 2], released[count / 2], count, LONGEST_STALL.get() / 1e6);
    }

    private CompletableFuture<Outcome> submit(String conversation, String command) {
        var call = new ToolCall("Bash", Json.object().put("command", command));
        return console.gate()
                .submit(Request.of(
                        new ConversationId("bench", conversation), Turn.CURRENT, project, call, Duration.ofHours(1)));
    }

    private void answer(Pending pending, Choice choice) {
        console.gate().answer(pending, Answer.of(choice, Proposals.exact(pending.subject())));
    }

    private void awaitCard(boolean visible) throws InterruptedException {
        while (!onWindow(() -> {
            Node card = stage.getScene().lookup("#card");
            return card.isVisible() == visible && !stage.getScene().getRoot().isNeedsLayout();
        })) {
            Thread.sleep(1);
        }
    }

    private static void watchStalls() {
        while (true) {
            long asked = System.nanoTime();
            LONGEST_STALL.accumulateAndGet(onWindow(() -> System.nanoTime() - asked), Math::max);
            LockSupport.parkNanos(5_000_000);
        }
    }

    private static <T> T onWindow(Supplier<T> work) {
        return CompletableFuture.supplyAsync(work, Platform::runLater).join();
    }
}

package countersign.bench;

import countersign.call.ConversationId;
import countersign.call.Outcome;
import countersign.call.ToolCall;
import countersign.gate.Console;
import countersign.gate.Request;
import countersign.gate.Turn;
import countersign.project.Home;
import countersign.rig.Programs;
import countersign.text.Json;
import countersign.ui.MainWindow;
import countersign.ui.Theme;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Labeled;
import javafx.scene.control.ListView;
import javafx.scene.control.TextInputControl;
import javafx.stage.Stage;

/** The real window, drawn in software, and what a person would do in it and see. */
final class DrivenWindow implements AutoCloseable {
    final Console console;
    private final Stage stage;
    private final AtomicLong longestStall = new AtomicLong();
    private final AtomicLong longestWork = new AtomicLong();
    private volatile boolean closed;

    DrivenWindow(Home home) {
        console = new Console(home);
        stage = onWindow(() -> {
            var shown = new Stage();
            new MainWindow(console, shown).build();
            shown.show();
            return shown;
        });
    }

    static void startJavaFx() {
        System.setProperty("glass.platform", "Headless");
        startJavaFxOnDisplay();
    }

    /** Without a display, the window's thread spends some 30 ms a frame on copying pixels in Java. */
    static void startJavaFxOnDisplay() {
        System.setProperty("prism.order", "sw");
        Platform.startup(Theme.LIGHT::apply);
        Platform.setImplicitExit(false);
    }

    /** Does something on the window's thread, and returns once a frame has been laid out in which the result holds. */
    void act(Runnable action, BooleanSupplier result) {
        var laidOut = new CompletableFuture<Boolean>();
        Runnable look = () -> {
            if (!laidOut.isDone() && result.getAsBoolean()) {
                laidOut.complete(true);
            }
        };
        run(() -> {
            stage.getScene().addPostLayoutPulseListener(look);
            action.run();
            Platform.requestNextPulse();
        });
        try {
            laidOut.orTimeout(Programs.PATIENCE.toSeconds(), TimeUnit.SECONDS).join();
        } catch (CompletionException e) {
            throw new IllegalStateException("The window shows only " + onWindow(() -> texts().toList()), e);
        }
        run(() -> stage.getScene().removePostLayoutPulseListener(look));
    }

    /** From now on, asks the window's thread for a moment of its time every five milliseconds. */
    void watchStalls() {
        Thread.ofPlatform().daemon().start(() -> {
            ThreadMXBean threads = ManagementFactory.getThreadMXBean();
            long worked = onWindow(threads::getCurrentThreadCpuTime);
            while (!closed) {
                long asked = System.nanoTime();
                long before = worked;
                worked = onWindow(() -> {
                    longestStall.accumulateAndGet(System.nanoTime() - asked, Math::max);
                    return threads.getCurrentThreadCpuTime();
                });
                longestWork.accumulateAndGet(worked - before, Math::max);
                LockSupport.parkNanos(5_000_000);
            }
        });
    }

    /** The longest that the window's thread has kept a task waiting since this was last asked, in milliseconds. */
    double takeLongestStall() {
        return longestStall.getAndSet(0) / 1e6;
    }

    /** The same in processor time, which other programs on the machine do not lengthen. */
    double takeLongestWork() {
        return longestWork.getAndSet(0) / 1e6;
    }

    Runnable click(String id) {
        return () -> ((ButtonBase) node(id)).fire();
    }

    Runnable type(String id, String text) {
        return () -> ((TextInputControl) node(id)).setText(text);
    }

    Runnable select(String id, int index) {
        return () -> {
            switch (node(id)) {
                case ListView<?> list -> list.getSelectionModel().clearAndSelect(index);
                case ComboBox<?> box -> box.getSelectionModel().select(index);
                case Node other -> throw new IllegalArgumentException(other + " has nothing to select");
            }
        };
    }

    /** Whether each of these is part of some text in view. */
    BooleanSupplier shows(String... parts) {
        return () -> {
            String all = texts().collect(Collectors.joining("\n"));
            return Stream.of(parts).allMatch(all::contains);
        };
    }

    BooleanSupplier lacks(String part) {
        return () -> !shows(part).getAsBoolean();
    }

    CompletableFuture<Outcome> submit(ConversationId conversation, Path cwd, String command) {
        var call = new ToolCall("Bash", Json.object().put("command", command));
        return console.gate().submit(Request.of(conversation, Turn.CURRENT, cwd, call, Duration.ofHours(1)));
    }

    @Override
    public void close() {
        closed = true;
        run(stage::hide);
        console.close();
    }

    private Node node(String id) {
        return inView(stage.getScene().getRoot())
                .filter(node -> id.equals(node.getId()))
                .findFirst()
                .orElseThrow(() -> new IllegalStateException(id + " is not in view"));
    }

    private Stream<String> texts() {
        return inView(stage.getScene().getRoot())
                .filter(Labeled.class::isInstance)
                .map(node -> ((Labeled) node).getText());
    }

    private static Stream<Node> inView(Node top) {
        Stream.Builder<Node> found = Stream.builder();
        collect(top, found);
        return found.build();
    }

    private static void collect(Node node, Consumer<Node> found) {
        if (node.isVisible()) {
            found.accept(node);
            if (node instanceof Parent parent) {
                parent.getChildrenUnmodifiable().forEach(child -> collect(child, found));
            }
        }
    }

    private static void run(Runnable work) {
        CompletableFuture.runAsync(work, Platform::runLater).join();
    }

    private static <T> T onWindow(Supplier<T> work) {
        return CompletableFuture.supplyAsync(work, Platform::runLater).join();
    }
}

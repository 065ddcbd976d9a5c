package countersign.ui;

import countersign.agent.health.Doctor;
import countersign.gate.Console;
import countersign.ui.bus.SessionBus;
import countersign.ui.common.Nodes;
import countersign.ui.presence.GtkBus;
import countersign.ui.presence.Presence;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.logging.Logger;
import javafx.application.Platform;
import javafx.stage.Stage;

/** JavaFX and the window, which is styled and built on its own thread while the console opens on the caller's. */
public final class Desktop {
    /** Held here because a logger that nothing refers to forgets its filter. */
    private static final Logger JAVAFX_LOG = Logger.getLogger("javafx");

    /** A window that is being built, and is not yet on screen. */
    public interface Unshown {
        /** Returns when the person closes it. */
        void show();
    }

    private Desktop() {}

    /**
     * Call it while no other thread is at work. GTK changes the process's environment as it starts, and a thread that
     * links native code at that moment can crash in the C library.
     */
    public static Desktop start() {
        // JavaFX works from the class path, but says at every start that it would rather be a module.
        JAVAFX_LOG.setFilter(
                entry -> !String.valueOf(entry.getMessage()).startsWith("Unsupported JavaFX configuration"));
        // The likeliest theme, which then loads while the configuration is read.
        Platform.startup(Theme.SYSTEM::apply);
        Platform.runLater(Desktop::restWhenIdle);
        // The first icon loads the system's fonts and its own, which need not wait for the console either.
        Platform.runLater(() -> Nodes.icon(Place.QUEUE.icon()));
        return new Desktop();
    }

    public Unshown build(Console console) {
        Theme theme = Theme.of(console.config().get().window().theme());
        var memory = new WindowMemory(console.home());
        CompletableFuture<MainWindow> built = CompletableFuture.supplyAsync(
                () -> {
                    theme.apply();
                    var window = new MainWindow(console, new Stage());
                    window.remember(memory);
                    window.build();
                    return window;
                },
                Platform::runLater);
        return () -> {
            boolean firstRun = new Doctor(console.home(), console.database()).isFirstRun();
            try (memory) {
                built.thenComposeAsync(window -> show(console, window, firstRun), Platform::runLater)
                        .join();
            } finally {
                Platform.exit();
            }
        };
    }

    /** Another JavaFX may lack the internals that this takes, which costs only some processor time. */
    private static void restWhenIdle() {
        try {
            RestingPulse.install();
        } catch (ReflectiveOperationException | RuntimeException | LinkageError e) {
            JAVAFX_LOG.warning("The frame timer will go on ticking while the window is idle: " + e);
        }
    }

    private static CompletableFuture<Boolean> show(Console console, MainWindow window, boolean firstRun) {
        var closed = new CompletableFuture<Boolean>();
        Stage stage = window.stage();
        stage.setOnHidden(_ -> closed.complete(true));
        if (firstRun) {
            window.welcome();
        }
        stage.show();
        CompletableFuture<Optional<SessionBus>> bus = SessionBus.open(System.getenv());
        var _ = bus.thenAccept(found -> found.ifPresent(_ -> GtkBus.surviveLoss()));
        join(
                console,
                window,
                bus,
                Executors.newSingleThreadExecutor(
                        Thread.ofPlatform().name("presence").daemon().factory()));
        Tour.startIfAsked(window);
        return closed;
    }

    /** Gives a window that is showing its tray icon, its notifications and the desktop's style. */
    static void join(Console console, MainWindow window, CompletableFuture<Optional<SessionBus>> bus, Executor worker) {
        var _ = bus.thenAccept(found -> found.ifPresent(Theme::follow));
        new Presence(
                        console.waiting(),
                        console.board(),
                        console.config(),
                        console::raise,
                        window::raiseCard,
                        window.stage(),
                        worker)
                .start(console::watch, bus);
    }
}

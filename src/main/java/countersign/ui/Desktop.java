package countersign.ui;

import countersign.agent.health.Doctor;
import countersign.gate.Console;
import countersign.ui.presence.Presence;
import java.util.concurrent.CompletableFuture;
import java.util.logging.Logger;
import javafx.application.Platform;
import javafx.stage.Stage;
import org.jspecify.annotations.Nullable;

/** JavaFX and the window. They start and are built on their own threads while the console opens on the caller's. */
public final class Desktop {
    /** Held here because a logger that nothing refers to forgets its filter. */
    private static @Nullable Logger javaFxLog;

    private final CompletableFuture<Boolean> started = new CompletableFuture<>();

    /** A window that is being built, and is not yet on screen. */
    public interface Unshown {
        /** Returns when the person closes it. */
        void show();
    }

    public Desktop() {
        Thread.ofPlatform().name("start-javafx").daemon().start(this::startJavaFx);
    }

    public Unshown build(Console console) {
        Theme theme = Theme.of(console.rules().config().window().theme());
        var memory = new WindowMemory(console.home());
        CompletableFuture<MainWindow> built = started.thenApplyAsync(
                _ -> {
                    theme.apply();
                    var window = new MainWindow(console, new Stage());
                    window.remember(memory);
                    window.build();
                    return window;
                },
                Platform::runLater);
        return () -> {
            boolean firstRun = new Doctor(console.home(), console.database()).isFirstRun();
            // Outside the block below, since a JavaFX that failed to start never returns from exit.
            started.join();
            try (memory) {
                built.thenComposeAsync(window -> show(console, window, firstRun), Platform::runLater)
                        .join();
            } finally {
                Platform.exit();
            }
        };
    }

    private static CompletableFuture<Boolean> show(Console console, MainWindow window, boolean firstRun) {
        var closed = new CompletableFuture<Boolean>();
        Stage stage = window.stage();
        stage.setOnHidden(_ -> closed.complete(true));
        if (firstRun) {
            window.welcome();
        }
        stage.show();
        new Presence(console, stage).start();
        return closed;
    }

    private void startJavaFx() {
        // JavaFX works from the class path, but says at every start that it would rather be a module.
        javaFxLog = Logger.getLogger("javafx");
        javaFxLog.setFilter(
                entry -> !String.valueOf(entry.getMessage()).startsWith("Unsupported JavaFX configuration"));
        try {
            Platform.startup(() -> started.complete(true));
        } catch (RuntimeException | LinkageError e) {
            started.completeExceptionally(e);
        }
    }
}

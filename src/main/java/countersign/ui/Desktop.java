package countersign.ui;

import countersign.agent.health.Doctor;
import countersign.gate.Console;
import countersign.ui.presence.Presence;
import java.util.concurrent.CompletableFuture;
import javafx.application.Platform;
import javafx.stage.Stage;

/** Starts JavaFX and runs the window. */
public final class Desktop {
    private Desktop() {}

    /** Opens the window on a running console, and returns when the person closes it. */
    public static void run(Console console) {
        boolean firstRun = new Doctor(console.home(), console.database()).isFirstRun();
        var closed = new CompletableFuture<Boolean>();
        Theme theme = Theme.of(console.rules().config().window().theme());
        var memory = new WindowMemory(console.home());
        Platform.startup(() -> {
            try {
                theme.apply();
                var stage = new Stage();
                stage.setOnHidden(_ -> closed.complete(true));
                var window = new MainWindow(console, stage);
                window.remember(memory);
                window.show();
                new Presence(console, stage).start();
                if (firstRun) {
                    window.welcome();
                }
            } catch (RuntimeException e) {
                closed.completeExceptionally(e);
            }
        });
        try (memory) {
            closed.join();
        } finally {
            Platform.exit();
        }
    }
}

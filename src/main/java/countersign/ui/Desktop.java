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
        Platform.startup(() -> {
            try {
                Theme.SYSTEM.apply();
                Platform.getPreferences().colorSchemeProperty().subscribe(Theme.SYSTEM::apply);
                var stage = new Stage();
                stage.setOnHidden(_ -> closed.complete(true));
                var window = new MainWindow(console, stage);
                window.show();
                new Presence(console, stage).start();
                if (firstRun) {
                    window.welcome();
                }
            } catch (RuntimeException e) {
                closed.completeExceptionally(e);
            }
        });
        try {
            closed.join();
        } finally {
            Platform.exit();
        }
    }
}

package countersign.ui;

import countersign.gate.Console;
import java.util.concurrent.CompletableFuture;
import javafx.application.Platform;
import javafx.scene.Scene;
import javafx.scene.control.Label;
import javafx.stage.Stage;

/** Runs the window. */
public final class Desktop {
    private Desktop() {}

    /** Opens the window on a running console, and returns when the person closes it. */
    public static void run(Console console) {
        var closed = new CompletableFuture<Boolean>();
        Platform.startup(() -> {
            var stage = new Stage();
            stage.setTitle("Countersign");
            stage.setScene(new Scene(new Label(console.home().folder().toString())));
            stage.setOnHidden(_ -> closed.complete(true));
            stage.show();
        });
        closed.join();
    }
}

package countersign.bench;

import javafx.application.Application;
import javafx.application.Platform;
import javafx.scene.Scene;
import javafx.scene.control.Button;
import javafx.stage.Stage;

/** The least that JavaFX can show in the console's theme and size: the lowest floor for {@link StartupBench}. */
public final class ButtonWindow {
    private ButtonWindow() {}

    public static void main(String[] args) {
        Platform.startup(() -> {
            Application.setUserAgentStylesheet("/css/light.css");
            var stage = new Stage();
            stage.setTitle("Countersign");
            stage.setScene(new Scene(new Button("Allow"), 1240, 800));
            stage.show();
        });
    }
}

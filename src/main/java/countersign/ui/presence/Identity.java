package countersign.ui.presence;

import java.util.stream.Stream;
import javafx.scene.image.Image;
import javafx.stage.Stage;

/** How the desktop knows the window: by its icon, and by the name that the menu entry gives as its window class. */
public final class Identity {
    static final String NAME = "Countersign";

    private Identity() {}

    /** For a stage that is not yet showing. */
    public static void give(Stage stage) {
        // JavaFX has no public way to set this, and a dock would file the window under "java".
        com.sun.glass.ui.Application.GetApplication().setName(NAME);
        // The sizes that JavaFX hands on: the first on Windows, the second elsewhere.
        Stream.of(32, 128)
                .map(size -> new Image("/icon/countersign-" + size + ".png"))
                .forEach(stage.getIcons()::add);
    }
}

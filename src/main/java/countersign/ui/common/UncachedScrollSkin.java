package countersign.ui.common;

import javafx.scene.control.ScrollPane;
import javafx.scene.control.skin.ScrollPaneSkin;

/** JavaFX keeps a picture of what each scroll pane shows, which takes megabytes for each. The stylesheet names this skin. */
public final class UncachedScrollSkin extends ScrollPaneSkin {
    public UncachedScrollSkin(ScrollPane pane) {
        super(pane);
        getChildren().forEach(part -> part.setCache(false));
    }
}

package countersign.ui.presence;

import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.geometry.Dimension2D;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.stage.Stage;
import javafx.stage.WindowEvent;

/** Shrinks the window to the size of a card and keeps it above the others; then gives it back its size. */
public final class CompactMode {
    private static final KeyCombination KEY = KeyCombination.valueOf("Shortcut+Shift+M");

    /** The least in which a card shows its call and all its answers, below one banner. */
    private static final Dimension2D CARD = new Dimension2D(560, 640);

    private final Stage stage;
    private final BooleanProperty on = new SimpleBooleanProperty();
    private Runnable restore = () -> {};

    public CompactMode(Stage stage) {
        this.stage = stage;
        on.subscribe((_, compact) -> {
            if (compact) {
                shrink();
            } else {
                restore.run();
            }
            stage.setAlwaysOnTop(compact);
        });
        stage.addEventFilter(KeyEvent.KEY_PRESSED, key -> {
            if (KEY.match(key)) {
                key.consume();
                on.set(!on.get());
            }
        });
        // The size that is remembered for the next start is the full one.
        stage.addEventFilter(WindowEvent.WINDOW_HIDING, _ -> on.set(false));
    }

    public BooleanProperty on() {
        return on;
    }

    private void shrink() {
        boolean maximized = stage.isMaximized();
        stage.setMaximized(false);
        var least = new Dimension2D(stage.getMinWidth(), stage.getMinHeight());
        var size = new Dimension2D(stage.getWidth(), stage.getHeight());
        restore = () -> {
            resize(least, size);
            stage.setMaximized(maximized);
        };
        resize(CARD, CARD);
    }

    private void resize(Dimension2D least, Dimension2D size) {
        stage.setMinWidth(least.getWidth());
        stage.setMinHeight(least.getHeight());
        stage.setWidth(size.getWidth());
        stage.setHeight(size.getHeight());
    }
}

package countersign.ui.presence;

import countersign.ui.common.Shortcut;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.geometry.Dimension2D;
import javafx.geometry.Rectangle2D;
import javafx.scene.input.KeyEvent;
import javafx.stage.Stage;
import org.jspecify.annotations.Nullable;

/** Shrinks the window to the size of a card and keeps it above the others. Each of the two keeps its own place. */
public final class CompactMode {

    /** Room for a call and all its answers, below one banner. On a short screen the full window's height has to do. */
    private static final Dimension2D CARD = new Dimension2D(560, 640);

    private final Stage stage;
    private final BooleanProperty on = new SimpleBooleanProperty();

    private Runnable restore = () -> {};
    private @Nullable Rectangle2D parked;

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
            if (Shortcut.COMPACT.matches(key)) {
                key.consume();
                on.set(!on.get());
            }
        });
    }

    public BooleanProperty on() {
        return on;
    }

    private void shrink() {
        boolean maximized = stage.isMaximized();
        stage.setMaximized(false);
        var least = new Dimension2D(stage.getMinWidth(), stage.getMinHeight());
        Rectangle2D full = bounds();
        restore = () -> {
            parked = stage.isMaximized() ? parked : bounds();
            stage.setMaximized(false);
            place(least, full);
            stage.setMaximized(maximized);
        };
        place(
                new Dimension2D(CARD.getWidth(), least.getHeight()),
                parked != null
                        ? parked
                        : new Rectangle2D(
                                full.getMinX(),
                                full.getMinY(),
                                CARD.getWidth(),
                                Math.min(CARD.getHeight(), full.getHeight())));
    }

    private Rectangle2D bounds() {
        return new Rectangle2D(stage.getX(), stage.getY(), stage.getWidth(), stage.getHeight());
    }

    private void place(Dimension2D least, Rectangle2D bounds) {
        stage.setMinWidth(least.getWidth());
        stage.setMinHeight(least.getHeight());
        stage.setX(bounds.getMinX());
        stage.setY(bounds.getMinY());
        stage.setWidth(bounds.getWidth());
        stage.setHeight(bounds.getHeight());
    }
}

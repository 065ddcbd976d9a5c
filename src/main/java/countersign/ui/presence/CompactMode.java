package countersign.ui.presence;

import countersign.ui.common.Shortcut;
import countersign.ui.common.Tasks;
import java.time.Duration;
import javafx.application.Platform;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Dimension2D;
import javafx.geometry.Rectangle2D;
import javafx.scene.input.KeyEvent;
import javafx.stage.Screen;
import javafx.stage.Stage;
import org.jspecify.annotations.Nullable;

/** Shrinks the window to the size of a card (or of a strip, while none waits) and keeps it above the others. Each of the two keeps its own place. */
public final class CompactMode {

    /** Room for a call and all its answers, below one banner. On a short screen the full window's height has to do. */
    private static final Dimension2D CARD = new Dimension2D(560, 640);

    /** The next card often follows at once, and the window must not jump between the two. */
    private static final Duration LINGER = Duration.ofMillis(1500);

    private final Stage stage;
    private final BooleanProperty on = new SimpleBooleanProperty();

    private Runnable restore = () -> {};
    private @Nullable Rectangle2D lastCompactBounds;
    private double stripHeight;
    private int idleSpell;

    /** The card's least and chosen heights, while the window is a strip. */
    private @Nullable Heights cardHeights;

    private record Heights(double least, double chosen) {}

    public CompactMode(Stage stage) {
        this.stage = stage;
        on.subscribe((_, compact) -> {
            if (compact) {
                shrink();
                awaitIdle();
            } else {
                grow();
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

    /** {@code height} is what the window's content needs while no card waits, and 0 while one does. */
    public void shrinkWhenIdle(ObservableValue<Number> height) {
        height.subscribe(now -> {
            boolean wasIdle = stripHeight > 0;
            stripHeight = Math.ceil(now.doubleValue());
            if (stripHeight == 0) {
                idleSpell++;
                grow();
            } else if (cardHeights != null) {
                Platform.runLater(this::fitStrip);
            } else if (!wasIdle) {
                awaitIdle();
            }
        });
    }

    private void awaitIdle() {
        int spell = ++idleSpell;
        if (on.get() && stripHeight > 0) {
            Tasks.after(LINGER, () -> {
                if (spell == idleSpell && on.get() && cardHeights == null && !stage.isMaximized()) {
                    cardHeights = new Heights(stage.getMinHeight(), stage.getHeight());
                    stage.setMinHeight(0);
                    fitStrip();
                }
            });
        }
    }

    private void fitStrip() {
        if (cardHeights != null) {
            // The title bar, and a lower edge as thick as the left one.
            stage.setHeight(
                    stripHeight + stage.getScene().getY() + stage.getScene().getX());
        }
    }

    /** A strip at the foot of the screen grows upwards, or the answers would be out of sight. */
    private void grow() {
        Heights heights = cardHeights;
        if (heights != null) {
            cardHeights = null;
            Screen.getScreensForRectangle(bounds()).stream()
                    .map(Screen::getVisualBounds)
                    .findFirst()
                    .ifPresent(screen -> stage.setY(
                            Math.max(screen.getMinY(), Math.min(stage.getY(), screen.getMaxY() - heights.chosen()))));
            stage.setHeight(heights.chosen());
            stage.setMinHeight(heights.least());
        }
    }

    private void shrink() {
        boolean maximized = stage.isMaximized();
        stage.setMaximized(false);
        var least = new Dimension2D(stage.getMinWidth(), stage.getMinHeight());
        Rectangle2D full = bounds();
        restore = () -> {
            lastCompactBounds = stage.isMaximized() ? lastCompactBounds : bounds();
            stage.setMaximized(false);
            place(least, full);
            stage.setMaximized(maximized);
        };
        place(
                new Dimension2D(CARD.getWidth(), least.getHeight()),
                lastCompactBounds != null
                        ? lastCompactBounds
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

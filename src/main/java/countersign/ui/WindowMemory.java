package countersign.ui;

import countersign.project.Home;
import countersign.project.file.AtomicFile;
import countersign.project.file.JsonFile;
import countersign.text.Json;
import countersign.text.Words;
import java.io.IOException;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import javafx.animation.PauseTransition;
import javafx.geometry.Rectangle2D;
import javafx.scene.Parent;
import javafx.scene.control.SplitPane;
import javafx.scene.input.MouseEvent;
import javafx.stage.Screen;
import javafx.stage.Stage;
import javafx.stage.WindowEvent;
import tools.jackson.databind.node.ObjectNode;

/** Keeps the window's size, position and dividers in {@code window.json}. A damaged file costs only those. */
public final class WindowMemory implements AutoCloseable {
    private static final System.Logger LOG = System.getLogger(WindowMemory.class.getName());

    /** So much of the title bar must be on a screen for the person to get hold of it. */
    private static final int GRIP = 100;

    private final Path file;
    private final ObjectNode state;
    private final Set<Place> restored = EnumSet.noneOf(Place.class);
    private final ExecutorService writer =
            Executors.newSingleThreadExecutor(Thread.ofVirtual().factory());

    /** Reads the disk, so it is made before the window is. */
    public WindowMemory(Home home) {
        file = home.folder().resolve("window.json");
        state = new JsonFile<>(
                        file, json -> json instanceof ObjectNode saved ? saved : Json.object(), _ -> Json.object())
                .get();
    }

    /** Waits until the last change is written. */
    @Override
    public void close() {
        writer.close();
    }

    /** For a stage that is not yet showing. */
    void keepBounds(Stage stage) {
        restoreBounds(stage);
        stage.setMaximized(wasMaximized());
        var settled = new PauseTransition(javafx.util.Duration.millis(400));
        settled.setOnFinished(_ -> saveBounds(stage));
        Stream.of(
                        stage.xProperty(),
                        stage.yProperty(),
                        stage.widthProperty(),
                        stage.heightProperty(),
                        stage.maximizedProperty())
                .forEach(edge -> edge.subscribe((_, _) -> settled.playFromStart()));
        stage.addEventHandler(WindowEvent.WINDOW_HIDING, _ -> {
            settled.stop();
            saveBounds(stage);
        });
    }

    void keepDivider(Place place, Parent screen) {
        if (restored.add(place) && screen.lookup(".split-pane") instanceof SplitPane split) {
            String key = place.name().toLowerCase(Locale.ROOT) + "Divider";
            if (state.path(key).isNumber()) {
                split.setDividerPositions(Math.clamp(number(key, 0), 0, 1));
            }
            split.addEventFilter(MouseEvent.MOUSE_RELEASED, release -> {
                if (!release.isStillSincePress() && !split.getDividers().isEmpty()) {
                    state.put(key, split.getDividerPositions()[0]);
                    save();
                }
            });
        }
    }

    private void restoreBounds(Stage stage) {
        double x = number("x", Double.NaN);
        double y = number("y", Double.NaN);
        Optional<Rectangle2D> place = screens()
                .filter(screen -> screen.contains(x + GRIP, y + GRIP / 4.0))
                .findFirst();
        Rectangle2D screen = place.orElse(Screen.getPrimary().getVisualBounds());
        double width = Math.min(Math.max(number("width", MainWindow.WIDTH), MainWindow.MIN_WIDTH), screen.getWidth());
        double height =
                Math.min(Math.max(number("height", MainWindow.HEIGHT), MainWindow.MIN_HEIGHT), screen.getHeight());
        stage.setWidth(width);
        stage.setHeight(height);
        // JavaFX's own centring would push the title bar of a tall window off the screen.
        stage.setX(place.isPresent() ? x : screen.getMinX() + (screen.getWidth() - width) / 2);
        stage.setY(
                place.isPresent()
                        ? Math.max(y, screen.getMinY())
                        : screen.getMinY() + (screen.getHeight() - height) / 2);
    }

    private static Stream<Rectangle2D> screens() {
        return Screen.getScreens().stream().map(Screen::getVisualBounds);
    }

    private static boolean fillsAScreen(Stage stage) {
        return screens()
                .anyMatch(screen -> Math.abs(stage.getWidth() - screen.getWidth())
                                + Math.abs(stage.getHeight() - screen.getHeight())
                        < GRIP);
    }

    private boolean wasMaximized() {
        return state.path("maximized").booleanValue(false);
    }

    private double number(String key, double otherwise) {
        return state.path(key).doubleValue(otherwise);
    }

    /** Only the ordinary window counts: not a minimised or compact one, nor the size of a maximised one. */
    private void saveBounds(Stage stage) {
        if (stage.isIconified() || stage.isAlwaysOnTop() || stage.isFullScreen()) {
            return;
        }
        // Under some window managers, a JavaFX window that stops being maximised stays as large as the screen.
        if (wasMaximized() && !stage.isMaximized() && fillsAScreen(stage)) {
            restoreBounds(stage);
        }
        state.put("maximized", stage.isMaximized());
        if (!stage.isMaximized()) {
            state.put("x", stage.getX())
                    .put("y", stage.getY())
                    .put("width", stage.getWidth())
                    .put("height", stage.getHeight());
        }
        save();
    }

    private void save() {
        String text = Json.pretty(state) + "\n";
        if (!writer.isShutdown()) {
            writer.execute(() -> {
                try {
                    AtomicFile.write(file, text);
                } catch (IOException e) {
                    LOG.log(System.Logger.Level.WARNING, file + " cannot be written: " + Words.cause(e));
                }
            });
        }
    }
}

package countersign.ui;

import static org.assertj.core.api.Assertions.assertThat;

import countersign.ui.presence.CompactMode;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javafx.geometry.Rectangle2D;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.ComboBoxBase;
import javafx.scene.control.Control;
import javafx.scene.control.Label;
import javafx.scene.control.Labeled;
import javafx.scene.control.ListView;
import javafx.scene.control.TextInputControl;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.Pane;
import javafx.stage.Screen;
import javafx.stage.Stage;
import javafx.stage.Window;
import org.junit.jupiter.api.Test;

class WholeWindowTest extends WindowTest {
    @Test
    void f1ListsTheShortcutsAndEscapeClosesTheSheet() {
        var _ = ask(bash("make"));
        awaitCard();
        List<String> onButtons = Pattern.compile("Alt\\+[A-Z0-9]\\b")
                .matcher(shownText())
                .results()
                .map(found -> found.group())
                .toList();

        robot.push(KeyCode.F1);

        until(() -> robot.lookup(".shortcut-sheet").tryQuery().isPresent());
        Node sheet = onWindow(() -> robot.lookup(".shortcut-sheet").query());
        assertThat(onWindow(() -> sheet.lookupAll(".chip").stream()
                        .map(chip -> ((Label) chip).getText())
                        .collect(Collectors.joining("\n"))))
                .contains(onButtons);
        Window own = sheet.getScene().getWindow();
        robot.targetWindow(own).push(KeyCode.ESCAPE);
        until(() -> !own.isShowing());
    }

    @Test
    void everyControlOfEveryScreenHasAName() {
        List<String> nameless = new ArrayList<>();
        for (Place place : Place.values()) {
            click("#place-" + place.name().toLowerCase(Locale.ROOT));
            nameless.addAll(onWindow(() -> stage.getScene().getRoot().lookupAll("*").stream()
                    .filter(node -> node instanceof ButtonBase
                            || node instanceof TextInputControl
                            || node instanceof ComboBoxBase
                            || node instanceof ListView)
                    .filter(node -> !(node.getParent() instanceof Control) && isShown(node))
                    .filter(node -> node.getAccessibleText() == null
                            && !(node instanceof Labeled labeled && !"".equals(labeled.getText())))
                    .map(node -> place + " " + node)
                    .toList()));
        }
        assertThat(nameless).isEmpty();
    }

    @Test
    void theSizeAndPositionComeBack() {
        reopened(first -> {
            first.setX(20);
            first.setY(30);
            first.setWidth(910);
            first.setHeight(620);
        });

        reopened(second -> assertThat(List.of(second.getX(), second.getY(), second.getWidth(), second.getHeight()))
                .containsExactly(20.0, 30.0, 910.0, 620.0));
    }

    @Test
    void aWindowFromAScreenThatIsGoneComesBackIntoView() throws IOException {
        Files.writeString(
                home.folder().resolve("window.json"),
                "{\"x\": 90000, \"y\": 0, \"width\": 80000, \"height\": 80000, \"maximized\": \"no\"}");

        reopened(shown -> {
            assertThat(new Rectangle2D(shown.getX(), shown.getY(), shown.getWidth(), shown.getHeight()))
                    .isEqualTo(Screen.getPrimary().getVisualBounds());
        });
    }

    @Test
    void quittingWhileCompactKeepsTheFullWindowsPlace() throws IOException {
        Files.writeString(home.folder().resolve("window.json"), "{\"x\": 20, \"y\": 30, \"width\": 910}");

        reopened(first -> {
            new CompactMode(first).on().set(true);
            first.setX(400);
        });

        reopened(second -> assertThat(List.of(second.getX(), second.getWidth())).containsExactly(20.0, 910.0));
    }

    @Test
    void aMaximisedWindowComesBackAndStillKnowsItsOrdinarySize() throws IOException {
        Files.writeString(home.folder().resolve("window.json"), "{\"width\": 910, \"maximized\": true}");

        try (var memory = new WindowMemory(home)) {
            Stage another = onWindow(() -> {
                var opened = blankStage();
                memory.keepBounds(opened);
                opened.show();
                return opened;
            });
            until(another::isMaximized);
            // As Openbox leaves it.
            robot.interact(() -> {
                another.setMaximized(false);
                another.setWidth(Screen.getPrimary().getVisualBounds().getWidth());
                another.setHeight(Screen.getPrimary().getVisualBounds().getHeight());
            });
            until(() -> another.getWidth() == 910);
        }
    }

    /** Without a display, JavaFX draws every window in each frame, and hangs on one that has no scene. */
    private static Stage blankStage() {
        var blank = new Stage();
        blank.setScene(new Scene(new Pane()));
        return blank;
    }

    private void reopened(Consumer<Stage> use) {
        try (var memory = new WindowMemory(home)) {
            robot.interact(() -> {
                var another = blankStage();
                memory.keepBounds(another);
                another.show();
                use.accept(another);
                another.hide();
            });
        }
    }
}

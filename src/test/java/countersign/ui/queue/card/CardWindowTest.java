package countersign.ui.queue.card;

import countersign.ui.WindowTest;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.geometry.Bounds;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.input.KeyCode;
import javafx.scene.text.Text;
import org.kordamp.ikonli.javafx.FontIcon;

/** The card at its sizes, and what can be read on it. */
abstract class CardWindowTest extends WindowTest {
    enum Size {
        LARGE(1240, 800),
        SMALLEST(900, 480),
        COMPACT(560, 640),
        SMALLEST_COMPACT(560, 480);

        private final int width;
        private final int height;

        Size(int width, int height) {
            this.width = width;
            this.height = height;
        }
    }

    void resize(Size size) {
        if (size.width < Size.SMALLEST.width) {
            robot.push(KeyCode.CONTROL, KeyCode.SHIFT, KeyCode.M);
        }
        robot.interact(() -> {
            stage.setWidth(size.width);
            stage.setHeight(size.height);
        });
        until(() -> stage.getScene().getRoot().getLayoutBounds().getWidth() == size.width);
    }

    /** The text that is drawn whole inside each node that the query finds, so without what is clipped or cut short. */
    List<String> readable(String query) {
        return onWindow(() -> {
            stage.getScene().getRoot().applyCss();
            stage.getScene().getRoot().layout();
            return stage.getScene().getRoot().lookupAll(query).stream()
                    .filter(CardWindowTest::isInView)
                    .map(node -> texts(node).collect(Collectors.joining()))
                    .toList();
        });
    }

    private static Stream<String> texts(Node node) {
        return switch (node) {
            case Text text when isInView(text) && !(text instanceof FontIcon) -> Stream.of(text.getText());
            case Parent parent -> parent.getChildrenUnmodifiable().stream().flatMap(CardWindowTest::texts);
            default -> Stream.empty();
        };
    }

    private static boolean isInView(Node node) {
        Bounds box = node.localToScene(node.getLayoutBounds());
        return isShown(node)
                && Stream.iterate(node.getParent(), Objects::nonNull, Node::getParent)
                        .map(parent -> parent.localToScene(parent.getLayoutBounds()))
                        .allMatch(
                                outer -> outer.getMinY() <= box.getMinY() + 1 && outer.getMaxY() >= box.getMaxY() - 1);
    }
}

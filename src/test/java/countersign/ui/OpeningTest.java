package countersign.ui;

import static org.assertj.core.api.Assertions.assertThat;

import javafx.scene.Node;
import javafx.scene.control.Tooltip;
import javafx.stage.Window;
import org.junit.jupiter.api.Test;

/** What the window leaves unmade as it opens is there when it is wanted. */
class OpeningTest extends WindowTest {
    @Test
    void theListOfCallsGetsTheFocus() {
        until(() -> stage.getScene().lookup("#calls") != null);

        assertThat(onWindow(() -> stage.getScene().getFocusOwner().getId())).isEqualTo("calls");
    }

    @Test
    void aTooltipAppearsAtThePointersFirstVisit() {
        robot.moveTo("#place-queue");
        Node place = robot.lookup("#place-activity").query();
        String help = onWindow(place::getAccessibleHelp);
        assertThat(help).startsWith("Activity (");

        robot.moveTo(place);

        until(() -> Window.getWindows().stream()
                .anyMatch(shown -> shown instanceof Tooltip tip && tip.getText().equals(help)));
    }
}

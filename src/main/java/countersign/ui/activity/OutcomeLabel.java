package countersign.ui.activity;

import atlantafx.base.theme.Styles;
import countersign.grant.Side;
import countersign.history.calls.RecordedCall;
import countersign.ui.common.GrantLabel;
import countersign.ui.common.Nodes;
import java.util.function.Supplier;
import javafx.scene.Node;
import javafx.scene.control.Label;
import org.kordamp.ikonli.feather.Feather;

/** A call's outcome in sign and word. */
final class OutcomeLabel extends Label {
    /** What the sign was made for, so that a list need not style a new one for each row that scrolls by. */
    private String signOf = "";

    OutcomeLabel() {
        getStyleClass().add("outcome");
        setMinWidth(USE_PREF_SIZE);
    }

    void show(RecordedCall call, boolean waits) {
        if (waits) {
            say(Wording.WAITING, "", () -> Nodes.icon(Feather.CLOCK, Styles.ACCENT));
        } else {
            say(Wording.outcome(call), call.decision().key(), () -> sign(call));
        }
    }

    void showFolded() {
        say("Folded", "", () -> Nodes.icon(Feather.CHEVRONS_DOWN, Styles.ACCENT));
    }

    private void say(String text, String variant, Supplier<Node> sign) {
        setText(text);
        if (!signOf.equals(text + variant)) {
            signOf = text + variant;
            setGraphic(sign.get());
        }
    }

    private static Node sign(RecordedCall call) {
        return switch (call.decision()) {
            case ALLOW -> GrantLabel.sign(Side.ALLOW);
            case DENY ->
                call.hasRun() ? Nodes.icon(Feather.ALERT_TRIANGLE, Styles.WARNING) : GrantLabel.sign(Side.DENY);
            case PASS -> Nodes.icon(Feather.ARROW_RIGHT_CIRCLE);
            case HAND_BACK -> Nodes.icon(Feather.CORNER_UP_LEFT);
        };
    }
}

package countersign.ui.common;

import javafx.scene.Parent;
import javafx.scene.input.KeyEvent;

/** One of the places that the side bar leads to. */
public interface Screen {
    Parent root();

    /** The screen came into view, or left it. A hidden screen does no work. */
    void setShown(boolean shown);

    /** Offered each key press while the screen is in view, before the focused control. Returns whether it took it. */
    default boolean press(KeyEvent key) {
        return false;
    }
}

package countersign.ui.queue;

import javafx.scene.input.KeyCode;

/** How much an answer covers beyond the call on the card. */
enum Width {
    EXACT("Exact", KeyCode.DIGIT1),
    SIMILAR("Similar", KeyCode.DIGIT2),
    TOOL("Whole tool", KeyCode.DIGIT3);

    private final String label;
    private final KeyCode key;

    Width(String label, KeyCode key) {
        this.label = label;
        this.key = key;
    }

    String label() {
        return label;
    }

    /** With Alt. */
    KeyCode key() {
        return key;
    }
}

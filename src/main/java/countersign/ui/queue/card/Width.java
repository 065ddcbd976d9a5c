package countersign.ui.queue.card;

import countersign.ui.common.Shortcut;

/** How much an answer covers beyond the call on the card. */
public enum Width {
    EXACT("Exact", Shortcut.EXACT),
    SIMILAR("Similar", Shortcut.SIMILAR),
    TOOL("Whole tool", Shortcut.WHOLE_TOOL);

    private final String label;
    private final Shortcut key;

    Width(String label, Shortcut key) {
        this.label = label;
        this.key = key;
    }

    String label() {
        return label;
    }

    Shortcut key() {
        return key;
    }
}

package countersign.ui;

import countersign.ui.common.Shortcut;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;

/** The entries of the side bar, in order. */
enum Place {
    QUEUE("Queue", Feather.INBOX),
    CONVERSATIONS("Conversations", Feather.MESSAGE_SQUARE),
    PROJECTS("Projects", Feather.FOLDER),
    ACTIVITY("Activity", Feather.ACTIVITY),
    AGENTS("Agents", Feather.CPU),
    SETUP("Set up", Feather.COMPASS),
    SETTINGS("Settings", Feather.SETTINGS);

    private final String label;
    private final Feather icon;

    Place(String label, Feather icon) {
        this.label = label;
        this.icon = icon;
    }

    Shortcut shortcut() {
        return Shortcut.valueOf(name());
    }

    String label() {
        return label;
    }

    Ikon icon() {
        return icon;
    }
}

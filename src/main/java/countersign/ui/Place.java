package countersign.ui;

import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;

/** The entries of the side bar, in order: Ctrl+1 leads to the first. */
enum Place {
    QUEUE("Queue", Feather.INBOX),
    CONVERSATIONS("Conversations", Feather.MESSAGE_SQUARE),
    PROJECTS("Projects", Feather.FOLDER),
    ACTIVITY("Activity", Feather.ACTIVITY),
    AGENTS("Agents", Feather.CPU),
    SETTINGS("Settings", Feather.SETTINGS);

    private final String label;
    private final Feather icon;

    Place(String label, Feather icon) {
        this.label = label;
        this.icon = icon;
    }

    String label() {
        return label;
    }

    Ikon icon() {
        return icon;
    }
}

package countersign.ui.common;

import javafx.scene.control.ListView;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyEvent;

/** The keys that all lists and their search boxes share. */
public final class ListKeys {
    private ListKeys() {}

    /** Down or Enter goes on to the results, and Esc clears the text. */
    public static void search(TextField search, ListView<?> results) {
        search.addEventFilter(KeyEvent.KEY_PRESSED, key -> {
            if (Shortcut.TO_RESULTS.matches(key) || Shortcut.OPEN.matches(key)) {
                results.requestFocus();
                selectFirstIfNone(results);
                key.consume();
            } else if (Shortcut.CANCEL.matches(key)) {
                search.clear();
                key.consume();
            }
        });
    }

    public static void focus(TextField search) {
        search.requestFocus();
        search.selectAll();
    }

    /** With nothing selected, JavaFX takes the first row for the current one, and Down would skip it. */
    public static void startAtFirstRow(ListView<?> list) {
        list.addEventFilter(KeyEvent.KEY_PRESSED, key -> {
            if (Shortcut.TO_RESULTS.matches(key) && selectFirstIfNone(list)) {
                key.consume();
            }
        });
    }

    public static boolean selectFirstIfNone(ListView<?> list) {
        boolean none = list.getSelectionModel().isEmpty();
        if (none) {
            list.getSelectionModel().selectFirst();
            list.scrollTo(0);
        }
        return none;
    }
}

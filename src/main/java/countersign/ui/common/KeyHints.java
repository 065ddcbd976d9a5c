package countersign.ui.common;

import java.util.Collections;
import java.util.Enumeration;
import java.util.ResourceBundle;
import java.util.regex.Pattern;

/** Lets FXML name a shortcut in a text: {@code "%Search ({SEARCH})"} becomes "Search (Ctrl+F)". */
final class KeyHints extends ResourceBundle {
    private static final Pattern NAME = Pattern.compile("\\{([A-Z_]+)}");

    @Override
    protected Object handleGetObject(String text) {
        return NAME.matcher(text)
                .replaceAll(name -> Shortcut.valueOf(name.group(1)).label());
    }

    @Override
    public boolean containsKey(String text) {
        return true;
    }

    @Override
    public Enumeration<String> getKeys() {
        return Collections.emptyEnumeration();
    }
}

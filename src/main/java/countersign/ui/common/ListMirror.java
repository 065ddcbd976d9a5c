package countersign.ui.common;

import java.util.List;
import java.util.function.Consumer;
import javafx.collections.ObservableList;
import javafx.scene.control.ListView;

/** Makes a list show a view-model's items and selection, and tells it only of what the person selects. */
public final class ListMirror<T> {
    private final ListView<T> list;
    private boolean following;

    public ListMirror(ListView<T> list, Consumer<T> selected) {
        this.list = list;
        list.getSelectionModel().selectedItemProperty().subscribe(item -> {
            if (!following && item != null) {
                selected.accept(item);
            }
        });
    }

    /** {@code index} is that of the selected item, or -1. Items that are only added at the end disturb nothing. */
    public void show(List<T> items, int index) {
        following = true;
        ObservableList<T> shown = list.getItems();
        if (items.size() < shown.size() || !items.subList(0, shown.size()).equals(shown)) {
            shown.setAll(items);
        } else if (items.size() > shown.size()) {
            shown.addAll(items.subList(shown.size(), items.size()));
        }
        if (index != list.getSelectionModel().getSelectedIndex()) {
            list.getSelectionModel().clearAndSelect(index);
        }
        list.getFocusModel().focus(index);
        following = false;
    }
}

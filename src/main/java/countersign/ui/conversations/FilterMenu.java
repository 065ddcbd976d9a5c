package countersign.ui.conversations;

import countersign.ui.common.GrantLabel;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.css.PseudoClass;
import javafx.scene.control.ComboBox;
import javafx.scene.control.ListCell;
import org.jspecify.annotations.Nullable;

/** Makes a drop-down list choose one of some values, or none of them. */
final class FilterMenu {
    /** An item of the menu; its value is null for "any". */
    record Option<T>(@Nullable T value) {}

    /** How the menu reads: its name, and a value in short on the button and in full in the list. */
    record Wording<T>(String name, Function<T, String> brief, Function<T, String> full) {}

    private FilterMenu() {}

    static <T> void bind(
            ComboBox<Option<T>> box,
            ObjectProperty<@Nullable T> chosen,
            ObservableValue<List<T>> values,
            Wording<T> wording) {
        String any = "Any " + GrantLabel.lowerFirst(wording.name());
        box.setButtonCell(cell(wording.name(), wording.brief()));
        box.setCellFactory(_ -> cell(any, wording.full()));
        values.subscribe(all -> {
            // Replacing the items clears the box's value.
            Option<T> kept = new Option<>(chosen.get());
            box.getItems()
                    .setAll(Stream.concat(
                                    Stream.of(new Option<T>(null)), all.stream().map(Option<T>::new))
                            .toList());
            box.setValue(kept);
        });
        chosen.subscribe(value -> {
            box.setValue(new Option<>(value));
            box.pseudoClassStateChanged(PseudoClass.getPseudoClass("filtering"), value != null);
        });
        box.valueProperty().subscribe(option -> {
            if (option != null) {
                chosen.set(option.value());
            }
        });
    }

    private static <T> ListCell<Option<T>> cell(String none, Function<T, String> words) {
        return new ListCell<>() {
            @Override
            protected void updateItem(@Nullable Option<T> item, boolean empty) {
                super.updateItem(item, empty);
                T value = item == null ? null : item.value();
                setText(value == null ? none : words.apply(value));
            }
        };
    }
}

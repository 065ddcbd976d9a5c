package countersign.ui.common;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.css.PseudoClass;
import javafx.scene.control.ComboBox;
import javafx.scene.control.ListCell;
import javafx.util.StringConverter;
import org.jspecify.annotations.Nullable;

/** Binds a drop-down list to the property that holds its choice. */
public final class DropDown<T> {
    /** JavaFX would otherwise lay out every item, of thousands, to find the widest. */
    private static final int MEASURED_ITEMS = 50;

    private final ComboBox<T> box;
    private final ObjectProperty<T> chosen;

    public DropDown(ComboBox<T> box, ObjectProperty<T> chosen, Function<T, String> name) {
        this.box = box;
        this.chosen = chosen;
        box.getProperties().put("comboBoxRowsToMeasureWidth", MEASURED_ITEMS);
        box.setConverter(new StringConverter<>() {
            @Override
            public String toString(@Nullable T item) {
                return item == null ? "" : name.apply(item);
            }

            @Override
            public T fromString(String text) {
                return chosen.get();
            }
        });
        chosen.subscribe(box::setValue);
        // Only a real choice goes back, since refilling a box empties it for a moment.
        box.valueProperty().subscribe((_, value) -> chosen.set(requireNonNullElse(value, chosen.get())));
    }

    /** A menu whose first item, called {@code any}, lets everything through. */
    public static <T> DropDown<Optional<T>> filter(
            ComboBox<Optional<T>> box,
            ObjectProperty<Optional<T>> chosen,
            ObservableValue<List<T>> values,
            String any,
            Function<T, String> name) {
        var menu = new DropDown<>(box, chosen, value -> value.map(name).orElse(any));
        values.subscribe(all -> menu.offer(
                Stream.concat(Stream.of(Optional.<T>empty()), all.stream().map(Optional::of))
                        .toList()));
        chosen.subscribe(
                value -> box.pseudoClassStateChanged(PseudoClass.getPseudoClass("filtering"), value.isPresent()));
        return menu;
    }

    public void offer(List<T> items) {
        T kept = chosen.get();
        box.getItems().setAll(items);
        box.setValue(kept);
    }

    /** For a button that has less room than the list. */
    public void nameOnButton(Function<T, String> brief) {
        box.setButtonCell(new ListCell<>() {
            @Override
            protected void updateItem(@Nullable T item, boolean empty) {
                super.updateItem(item, empty);
                setText(item == null ? null : brief.apply(item));
            }
        });
    }
}

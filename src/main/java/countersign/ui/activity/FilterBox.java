package countersign.ui.activity;

import java.util.Collection;
import java.util.Optional;
import java.util.function.Function;
import javafx.beans.property.ObjectProperty;
import javafx.collections.ObservableSet;
import javafx.collections.SetChangeListener;
import javafx.css.PseudoClass;
import javafx.scene.control.ComboBox;
import javafx.util.StringConverter;

/** Binds a drop-down list to one of the filters. Its first entry lets every call through. */
final class FilterBox {
    private FilterBox() {}

    static <T> void bind(
            ComboBox<Optional<T>> box,
            ObjectProperty<Optional<T>> choice,
            String any,
            Collection<T> values,
            Function<T, String> name) {
        box.setConverter(new StringConverter<>() {
            @Override
            public String toString(Optional<T> value) {
                return Optional.ofNullable(value)
                        .flatMap(chosen -> chosen)
                        .map(name)
                        .orElse(any);
            }

            @Override
            public Optional<T> fromString(String text) {
                throw new UnsupportedOperationException("The list is not editable");
            }
        });
        box.getItems().add(Optional.empty());
        values.forEach(value -> box.getItems().add(Optional.of(value)));
        if (values instanceof ObservableSet<T> growing) {
            growing.addListener(
                    (SetChangeListener<T>) change -> box.getItems().add(Optional.of(change.getElementAdded())));
        }
        box.valueProperty().bindBidirectional(choice);
        choice.subscribe(
                chosen -> box.pseudoClassStateChanged(PseudoClass.getPseudoClass("narrowed"), chosen.isPresent()));
    }
}

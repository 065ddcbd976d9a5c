package countersign.ui.queue;

import countersign.text.Visible;
import countersign.ui.common.Nodes;
import java.util.Locale;
import javafx.css.PseudoClass;
import javafx.scene.control.Label;
import javafx.scene.control.RadioButton;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.HBox;

/** One width on the card: its key written out, and how many waiting calls it would settle. */
final class WidthRow extends HBox {
    WidthRow(Width width, ToggleGroup group, CardViewModel model, int maxKey) {
        var radio = new RadioButton(width.label());
        radio.setId("width-" + width.name().toLowerCase(Locale.ROOT));
        radio.setToggleGroup(group);
        radio.setMinWidth(108);
        radio.selectedProperty().subscribe(selected -> {
            if (selected) {
                model.width.set(width);
            }
        });
        model.width.subscribe(chosen -> {
            radio.setSelected(chosen == width);
            pseudoClassStateChanged(PseudoClass.getPseudoClass("chosen"), chosen == width);
        });
        setOnMouseClicked(_ -> model.width.set(width));

        Label key = Nodes.label("", "mono", "key");
        key.setWrapText(true);
        key.setPrefWidth(0);
        key.textProperty().bind(Nodes.textOf(model.card, card -> Visible.line(card.key(width), maxKey)));
        Label settles = Nodes.tag("", "caption", "settles");
        settles.textProperty()
                .bind(Nodes.textOf(model.prospects, all -> all.at(width).settles()));

        getStyleClass().add("width-row");
        getChildren()
                .addAll(
                        radio,
                        Nodes.stretched(key),
                        settles,
                        Nodes.tag("Alt+" + width.key().getName(), "shortcut"));
    }
}

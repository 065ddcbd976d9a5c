package countersign.ui.queue;

import countersign.grant.Entry;
import countersign.grant.EntryText;
import countersign.grant.Side;
import countersign.text.Visible;
import countersign.ui.common.Nodes;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.RadioButton;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;

/** One width on the card: its key written out or its patterns to edit, and how many waiting calls it would settle. */
final class WidthRow extends HBox {
    private static final int ONE_LINE = 38;
    private static final int MAX_TIP = 2000;

    private final Width width;
    private final CardViewModel model;
    private final HBox middle = Nodes.stretched(Nodes.row(4));

    WidthRow(Width width, CardViewModel model, int maxKey) {
        this.width = width;
        this.model = model;
        var radio = new RadioButton(width.label()) {
            @Override
            public void fire() {
                model.choose(width);
            }
        };
        radio.setId("width-" + width.name().toLowerCase(Locale.ROOT));
        radio.setMinWidth(100);
        model.width.subscribe(chosen -> {
            radio.setSelected(chosen == width);
            pseudoClassStateChanged(PseudoClass.getPseudoClass("chosen"), chosen == width);
        });
        setOnMouseClicked(_ -> model.choose(width));
        Label settles = Nodes.tag("", "caption", "settles");
        settles.textProperty()
                .bind(Nodes.textOf(model.preview, all -> all.settles().getOrDefault(width, "")));
        middle.setPrefWidth(0);
        model.card.subscribe(card -> {
            if (card != null) {
                show(card, maxKey);
            }
        });
        getStyleClass().add("width-row");
        getChildren().addAll(radio, middle, settles, Nodes.tag(width.key().label(), "shortcut"));
    }

    /** Chooses this width, and puts the cursor into its pattern if it has one. */
    void choose() {
        model.choose(width);
        middle.getChildren().stream()
                .filter(TextField.class::isInstance)
                .map(TextField.class::cast)
                .findFirst()
                .ifPresent(field -> {
                    field.requestFocus();
                    field.end();
                });
    }

    private void show(Card card, int maxKey) {
        setDisable(!card.offers(width));
        if (width == Width.SIMILAR && card.offers(width)) {
            middle.getChildren()
                    .setAll(IntStream.range(0, card.similar().entries().size())
                            .boxed()
                            .flatMap(i -> nodes(card.similar().entries().get(i), i))
                            .toList());
        } else {
            Label key = Nodes.label(
                    Visible.line(card.key(width), maxKey),
                    card.offers(width) && !card.isBatch() ? "mono" : "caption",
                    "key");
            if (key.getText().length() > ONE_LINE) {
                key.setWrapText(true);
                key.getStyleClass().add("long");
                key.setTooltip(Nodes.longTip(Visible.line(card.key(width), MAX_TIP)));
            }
            middle.getChildren().setAll(Nodes.stretched(key));
        }
    }

    /** An effect is named on a chip. Only a path, a host or a command can be edited. */
    private Stream<Node> nodes(Entry proposed, int index) {
        if (proposed.type() != Entry.Type.EFFECT && proposed.matcher() != Entry.Match.PROJECT) {
            return Stream.of(field(proposed, index));
        }
        Label chip = Nodes.tag(proposed.type() == Entry.Type.EFFECT ? proposed.pattern() : "also in", "chip", "effect");
        Nodes.tip(chip, Visible.line(EntryText.meaning(proposed, Side.ALLOW), MAX_TIP));
        boolean bound = proposed.type() != Entry.Type.EFFECT || proposed.path() != null || proposed.host() != null;
        return bound ? Stream.of(chip, field(proposed, index)) : Stream.of(chip);
    }

    private TextField field(Entry proposed, int index) {
        var field = new TextField(Draft.patternOf(proposed));
        field.getStyleClass().addAll("mono", "pattern");
        field.setAccessibleText(EntryText.kind(proposed));
        field.setPrefWidth(0);
        field.setOnMousePressed(_ -> model.choose(width));
        field.textProperty().subscribe((_, typed) -> {
            model.patterns.set(index, typed);
            model.choose(width);
        });
        return Nodes.stretched(field);
    }
}

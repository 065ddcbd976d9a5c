package countersign.ui.queue.card;

import countersign.grant.Entry;
import countersign.grant.EntryText;
import countersign.grant.Side;
import countersign.text.Visible;
import countersign.ui.common.Nodes;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.RadioButton;
import javafx.scene.control.TextField;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;

/** One width on the card: its key written out or its patterns to edit, and how many waiting calls it would settle. */
final class WidthRow extends HBox {
    private static final int MAX_KEY = 220;
    private static final int NAME_WIDTH = 104;
    private static final double LETTER_WIDTH = 7.3;
    private static final int MAX_TIP = 2000;

    private final Width width;
    private final CardViewModel model;
    private final FlowPane proposals = Nodes.stretched(new FlowPane(4, 2));
    private final HBox middle = Nodes.stretched(Nodes.row(4));

    WidthRow(Width width, CardViewModel model) {
        this.width = width;
        this.model = model;
        var radio = new RadioButton(width.label()) {
            @Override
            public void fire() {
                model.choose(width);
            }
        };
        radio.setId("width-" + width.name().toLowerCase(Locale.ROOT));
        radio.setMinWidth(NAME_WIDTH);
        radio.setPrefWidth(NAME_WIDTH);
        var chosen = model.width.isEqualTo(width).and(model.missed.isNull());
        radio.selectedProperty().bind(chosen);
        radio.selectedProperty().subscribe(on -> pseudoClassStateChanged(PseudoClass.getPseudoClass("chosen"), on));
        setOnMouseClicked(_ -> model.choose(width));
        Label settles = Nodes.tag("", "caption");
        settles.textProperty()
                .bind(Nodes.textOf(model.preview, all -> all.settles().getOrDefault(width, "")));
        Nodes.showWhen(settles, settles.textProperty().isNotEmpty());
        // Its height is worked out for no more than its preferred width.
        middle.setPrefWidth(Short.MAX_VALUE);
        proposals.setPrefWrapLength(Short.MAX_VALUE);
        model.card.subscribe(card -> {
            if (card != null) {
                show(card);
            }
        });
        getStyleClass().add("width-row");
        getChildren().addAll(radio, middle, settles, Nodes.tag(width.key().label(), "shortcut"));
    }

    /** Chooses this width, and puts the cursor into its pattern if it has one. */
    void choose() {
        model.choose(width);
        proposals.getChildren().stream()
                .filter(TextField.class::isInstance)
                .map(TextField.class::cast)
                .findFirst()
                .ifPresent(field -> {
                    field.requestFocus();
                    field.end();
                });
    }

    private void show(Card card) {
        setDisable(!card.offers(width));
        proposals.getChildren().clear();
        if (width == Width.SIMILAR && card.offers(width)) {
            middle.getChildren().setAll(proposals);
            proposals
                    .getChildren()
                    .setAll(IntStream.range(0, card.similar().entries().size())
                            .boxed()
                            .flatMap(i -> nodes(card.similar().entries().get(i), i))
                            .toList());
        } else {
            Label key = Nodes.label(
                    Visible.line(card.key(width), MAX_KEY),
                    card.offers(width) && !card.isBatch() ? "mono" : "caption",
                    "key");
            // A key is the call once more, so one line will do. Why a width is closed is said nowhere else.
            key.setWrapText(!card.offers(width));
            key.setMinHeight(USE_PREF_SIZE);
            Nodes.tip(key, Visible.line(card.key(width), MAX_TIP));
            middle.getChildren().setAll(Nodes.stretched(key));
        }
    }

    /** An effect is named on a chip. Only a path, a host or a command can be edited. */
    private Stream<Node> nodes(Entry proposed, int index) {
        if (proposed.type() != Entry.Type.EFFECT && proposed.matcher() != Entry.Match.PROJECT) {
            return Stream.of(field(proposed, index));
        }
        Label chip = Nodes.tag(proposed.type() == Entry.Type.EFFECT ? proposed.pattern() : "also in", "chip");
        Nodes.tip(chip, Visible.line(EntryText.meaning(proposed, Side.ALLOW), MAX_TIP));
        boolean bound = proposed.type() != Entry.Type.EFFECT || proposed.path() != null || proposed.host() != null;
        return bound ? Stream.of(chip, field(proposed, index)) : Stream.of(chip);
    }

    private TextField field(Entry proposed, int index) {
        var field = new TextField(Draft.patternOf(proposed));
        field.getStyleClass().add("mono");
        field.setAccessibleText(EntryText.kind(proposed));
        field.prefWidthProperty()
                .bind(Bindings.min(
                        proposals.widthProperty(), field.lengthProperty().add(5).multiply(LETTER_WIDTH)));
        field.setOnMousePressed(_ -> model.choose(width));
        field.textProperty().subscribe((_, typed) -> {
            model.patterns.set(index, typed);
            model.choose(width);
        });
        return field;
    }
}

package countersign.ui.queue.card;

import countersign.gate.Choice;
import countersign.ui.common.Nodes;
import countersign.ui.common.Shortcut;
import javafx.beans.NamedArg;
import javafx.scene.control.Button;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.Label;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.VBox;

/** An answer with its shortcut and how long it lasts. */
public final class AnswerButton extends Button {
    private final Choice choice;
    private final Shortcut key;
    private final String label;
    private final Label lasts = Nodes.label("", "answer-lasts");

    public AnswerButton(
            @NamedArg("choice") Choice choice, @NamedArg("label") String label, @NamedArg("lasts") String lasts) {

        this.choice = choice;
        this.key = Shortcut.valueOf(choice.name());
        this.label = label;
        var top = Nodes.row(6, Nodes.stretched(Nodes.label(label, "answer-name")), Nodes.tag(key.label(), "shortcut"));
        setGraphic(new VBox(1, top, this.lasts));
        setContentDisplay(ContentDisplay.GRAPHIC_ONLY);
        setLasts(lasts);
        getStyleClass().addAll("answer", "answer-" + choice.side().key());
        setId(choice.key());
        // With the focus, it would answer to a bare Space or Enter.
        setFocusTraversable(false);
        addEventFilter(KeyEvent.ANY, KeyEvent::consume);
        setMaxWidth(Double.MAX_VALUE);
        top.prefWidthProperty().bind(widthProperty().subtract(22));
        setMinWidth(0);
        setPrefWidth(0);
    }

    void setLasts(String text) {
        lasts.setText(text);
        setAccessibleText(label + ", " + text + ", " + key.label());
    }

    Choice choice() {
        return choice;
    }

    Shortcut key() {
        return key;
    }
}

package countersign.ui.queue;

import countersign.gate.Choice;
import countersign.ui.common.Nodes;
import javafx.beans.NamedArg;
import javafx.scene.control.Button;
import javafx.scene.control.ContentDisplay;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.VBox;

/** An answer with its shortcut and how long it lasts. */
public final class AnswerButton extends Button {
    private final Choice choice;
    private final KeyCode key;

    public AnswerButton(
            @NamedArg("choice") Choice choice,
            @NamedArg("label") String label,
            @NamedArg("key") KeyCode key,
            @NamedArg("lasts") String lasts) {
        this.choice = choice;
        this.key = key;
        var top = Nodes.row(
                6, Nodes.stretched(Nodes.label(label, "answer-name")), Nodes.tag("Alt+" + key.getName(), "shortcut"));
        setGraphic(new VBox(1, top, Nodes.label(lasts, "answer-lasts")));
        setContentDisplay(ContentDisplay.GRAPHIC_ONLY);
        setAccessibleText(label + ", " + lasts + ", Alt+" + key.getName());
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

    Choice choice() {
        return choice;
    }

    KeyCode key() {
        return key;
    }
}

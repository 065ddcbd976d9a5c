package countersign.ui.queue;

import countersign.gate.Choice;
import countersign.ui.common.Nodes;
import countersign.ui.common.Shortcut;
import javafx.beans.NamedArg;
import javafx.scene.control.Button;
import javafx.scene.control.ContentDisplay;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.VBox;

/** An answer with its shortcut and how long it lasts. */
public final class AnswerButton extends Button {
    private final Choice choice;
    private final Shortcut key;

    public AnswerButton(
            @NamedArg("choice") Choice choice, @NamedArg("label") String label, @NamedArg("lasts") String lasts) {

        this.choice = choice;
        this.key = Shortcut.valueOf(choice.name());
        var top = Nodes.row(6, Nodes.stretched(Nodes.label(label, "answer-name")), Nodes.tag(key.label(), "shortcut"));
        setGraphic(new VBox(1, top, Nodes.label(lasts, "answer-lasts")));
        setContentDisplay(ContentDisplay.GRAPHIC_ONLY);
        setAccessibleText(label + ", " + lasts + ", " + key.label());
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

    Shortcut key() {
        return key;
    }
}

package countersign.ui.queue.card;

import javafx.scene.Parent;
import javafx.scene.layout.VBox;

/** The card's header, body and answers. The sentences on what would be stored never push the call itself out of view. */
public final class CardPane extends VBox {
    @Override
    protected void layoutChildren() {
        super.layoutChildren();
        var body = (CardBody) getChildren().get(1);
        var answers = (Parent) getChildren().getLast();
        var stored = (StoredText) answers.lookup("#stored");
        // The height of its text follows from its width.
        answers.layout();
        if (stored.setBrief(body.getHeight() - stored.heightSaved() < body.neededHeight())) {
            super.layoutChildren();
        }
    }
}

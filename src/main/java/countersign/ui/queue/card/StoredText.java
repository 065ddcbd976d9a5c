package countersign.ui.queue.card;

import countersign.grant.Entry;
import countersign.grant.Side;
import countersign.ui.common.Nodes;
import java.util.List;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;

/** What an answer would store: a sentence for each entry, or a few words for each where the call needs the room. */
public final class StoredText extends VBox {
    private final Label whole = Nodes.paragraph("");
    private final Label brief = Nodes.paragraph("");

    public StoredText() {
        getChildren().addAll(whole, brief);
        Nodes.show(brief, false);
        brief.setOnMouseEntered(_ -> brief.setTooltip(Nodes.longTip(whole.getText())));
    }

    void show(String text) {
        whole.setText(text);
        brief.setText(text);
    }

    void show(List<Entry> entries, Side side) {
        whole.setText(StoredWords.whole(entries, side));
        brief.setText(entries.size() == 1 ? whole.getText() : StoredWords.brief(entries));
    }

    /** How much taller it would be with its sentences than it is now. */
    double heightSaved() {
        return whole.isVisible() ? 0 : whole.prefHeight(getWidth()) - brief.prefHeight(getWidth());
    }

    /** Returns whether that changed anything. */
    boolean setBrief(boolean wanted) {
        boolean changes = brief.isVisible() != wanted;
        Nodes.show(brief, wanted);
        Nodes.show(whole, !wanted);
        return changes;
    }
}

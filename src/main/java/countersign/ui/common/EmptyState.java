package countersign.ui.common;

import atlantafx.base.theme.Styles;
import javafx.beans.NamedArg;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.javafx.FontIcon;

/** What stands in the place of a list or a card that has nothing to show. */
public final class EmptyState extends VBox {
    private final Label heading = Nodes.paragraph("", Styles.TITLE_4);
    private final Label detail = Nodes.paragraph("", Styles.TEXT_MUTED);

    public EmptyState(
            @NamedArg("icon") String icon, @NamedArg("heading") String heading, @NamedArg("detail") String detail) {
        getStyleClass().add("empty-state");
        getChildren().addAll(new FontIcon(icon), this.heading, this.detail);
        say(heading, detail);
    }

    public void say(String newHeading, String newDetail) {
        heading.setText(newHeading);
        detail.setText(newDetail);
    }
}

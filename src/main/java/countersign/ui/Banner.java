package countersign.ui;

import atlantafx.base.theme.Styles;
import countersign.gate.Notice;
import countersign.grant.Grant;
import countersign.grant.Side;
import countersign.text.Visible;
import countersign.text.Words;
import countersign.ui.common.GrantLabel;
import countersign.ui.common.Navigator;
import countersign.ui.common.Nodes;
import java.util.stream.Stream;
import javafx.scene.control.Label;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** A notice across the top of the window. */
final class Banner extends HBox {
    private static final int MAX_LISTED = 6;

    Banner(Notice notice, MainViewModel model, Navigator navigator) {
        getStyleClass().add("banner");
        switch (notice) {
            case Notice.Problem(String text) -> {
                getStyleClass().add("problem");
                getChildren()
                        .addAll(
                                Nodes.icon(Feather.ALERT_TRIANGLE),
                                Nodes.stretched(Nodes.paragraph(Visible.line(text, 600))));
            }
            case Notice.Unattended unattended -> {
                getStyleClass().add("restored");
                String text = unattended.conversation().agentName() + " runs calls by its own rules in “"
                        + Visible.shorten(unattended.title(), 60) + "”. Your refusals hold, but you are not asked.";
                getChildren()
                        .addAll(
                                Nodes.icon(Feather.EYE_OFF),
                                Nodes.stretched(Nodes.paragraph(text)),
                                Nodes.button(
                                        "Ask about dangerous calls",
                                        () -> model.askAboutDangers(unattended),
                                        Styles.SMALL),
                                Nodes.button(
                                        "Ask about all here",
                                        () -> model.askAboutEverything(unattended),
                                        Styles.SMALL));
            }
            case Notice.Restored restored -> {
                getStyleClass().add("restored");
                getChildren()
                        .addAll(
                                Nodes.icon(Feather.ROTATE_CCW),
                                Nodes.stretched(listing(restored)),
                                Nodes.button(
                                        "Show grants",
                                        () -> navigator.showConversation(restored.conversation()),
                                        Styles.SMALL));
            }
        }
        getChildren().add(Nodes.iconButton(Feather.X, "Dismiss", () -> model.dismiss(notice)));
    }

    private static VBox listing(Notice.Restored restored) {
        int count = restored.allow().size() + restored.deny().size();
        var grants = new FlowPane(6, 4);
        // A flow pane measures its height at its wrap length, and would otherwise leave room for rows that it does not
        // need.
        grants.setPrefWrapLength(Short.MAX_VALUE);
        Stream.concat(
                        restored.allow().stream().map(grant -> chip(Side.ALLOW, grant)),
                        restored.deny().stream().map(grant -> chip(Side.DENY, grant)))
                .limit(MAX_LISTED)
                .forEach(grants.getChildren()::add);
        if (count > MAX_LISTED) {
            grants.getChildren().add(Nodes.label("and " + (count - MAX_LISTED) + " more", "caption"));
        }
        String heading = "%s restored: %s is back in “%s”"
                .formatted(Words.count(count, "grant"), restored.conversation().agentName(), restored.title());
        return new VBox(4, Nodes.label(heading, Styles.TEXT_BOLD), grants);
    }

    private static Label chip(Side side, Grant grant) {
        String sentence = GrantLabel.sentence(side, grant);
        Label chip = Nodes.label(Visible.shorten(sentence, 64), "chip");
        chip.setGraphic(GrantLabel.sign(side));
        Nodes.tip(chip, sentence);
        return chip;
    }
}

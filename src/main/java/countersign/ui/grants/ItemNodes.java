package countersign.ui.grants;

import atlantafx.base.theme.Styles;
import countersign.call.Hints;
import countersign.editor.Item;
import countersign.grant.EntryText;
import countersign.grant.Grant;
import countersign.grant.Member;
import countersign.grant.Side;
import countersign.history.calls.GrantRecords;
import countersign.text.Json;
import countersign.text.Visible;
import countersign.text.Words;
import countersign.ui.common.GrantLabel;
import countersign.ui.common.Navigator;
import countersign.ui.common.Nodes;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** Draws a line of the editor, and the facts about the selected one. */
final class ItemNodes {
    private static final int MAX_JSON = 4000;

    private ItemNodes() {}

    /** {@code showsPlace} adds where the rule is kept, for a list whose headings do not. */
    static Node line(Item item, @Nullable String heading, boolean showsPlace) {
        Grant grant = item.grant();
        HBox line = grant == null
                ? Nodes.row(
                        8,
                        Nodes.icon(Feather.ALERT_TRIANGLE, Styles.WARNING),
                        Nodes.stretched(new VBox(
                                1,
                                Nodes.label(ItemText.sentence(item), "caption"),
                                Nodes.label(
                                        Visible.line(Json.compact(item.member().json()), 200), "mono"))))
                : GrantLabel.of(
                        item.side(),
                        grant.entry(),
                        EntryText.subject(grant),
                        showsPlace ? "In " + item.origin().place() : "");
        if (item.member() instanceof Member.Unaccepted) {
            line.getChildren().set(0, Nodes.icon(Feather.PAUSE_CIRCLE, Styles.WARNING));
            line.getChildren().add(Nodes.tag("not in force: waits for you", "chip", "flag"));
        }
        item.flags()
                .forEach(flag -> line.getChildren().add(Nodes.tag(flag.kind().label(), "chip", "flag")));
        Instant now = Instant.now();
        var facts = new VBox(1, Nodes.tag(ItemText.made(item, now), "caption"));
        if (item.use() != null) {
            facts.getChildren().add(Nodes.tag(Words.count(item.use().count(), "use"), "caption"));
        }
        facts.setAlignment(Pos.CENTER_RIGHT);
        line.getChildren().add(facts);
        line.getStyleClass().add("line");
        return heading == null ? line : new VBox(Nodes.stretched(Nodes.label(heading, "section")), line);
    }

    static List<Node> facts(Item item, GrantRecords.@Nullable Past source, Navigator navigator) {
        Instant now = Instant.now();
        List<Node> facts = new ArrayList<>(List.of(Nodes.paragraph(ItemText.sentence(item), Styles.TEXT_BOLD)));
        if (item.member() instanceof Member.Unaccepted) {
            facts.add(
                    caution(
                            "It came into the list from outside: a clone, a pull or an edit. It grants nothing until you accept it."));
        }
        String reason = item.side() == Side.DENY && item.member() instanceof Grant refusal ? refusal.reason() : "";
        if (!reason.isEmpty()) {
            facts.add(Nodes.paragraph("The agent is told: " + Visible.line(reason, MAX_JSON)));
        }
        String meaning = item.member() instanceof Grant inForce ? EntryText.meaning(inForce.entry(), item.side()) : "";
        if (!meaning.isEmpty()) {
            facts.add(Nodes.paragraph(Visible.line(meaning, MAX_JSON)));
        }
        item.flags().forEach(flag -> facts.add(caution(flag.why())));
        String made = ItemText.made(item, now);
        if (source != null) {
            facts.add(linked(
                    made + " from",
                    Visible.line(source.kept().call().name() + ": " + source.gist(), 120),
                    () -> navigator.showCall(source.id())));
        } else if (!made.isEmpty()) {
            facts.add(Nodes.label(Words.capital(made)));
        }
        if (item.use() != null) {
            facts.add(linked(
                    ItemText.used(item, now) + ".",
                    "Show its calls",
                    () -> navigator.showCallsOfRule(item.ruleId(), ItemText.sentence(item))));
        }
        Grant grant = item.grant();
        Hints annotations = grant == null ? null : grant.annotations();
        if (annotations != null) {
            facts.add(Nodes.paragraph("Made while the tool said it was " + EntryText.of(annotations) + "."));
        }
        facts.add(Nodes.paragraph(Visible.line(Json.compact(item.member().json()), MAX_JSON), "mono", "caption"));
        return facts;
    }

    private static Node linked(String text, String link, Runnable action) {
        var target = new Hyperlink(link);
        target.setMnemonicParsing(false);
        target.setOnAction(_ -> action.run());
        return Nodes.row(4, Nodes.tag(Words.capital(text.strip())), target);
    }

    static Node caution(String text) {
        Label label = Nodes.stretched(Nodes.paragraph(text, "callout", "caution"));
        label.setGraphic(Nodes.icon(Feather.ALERT_TRIANGLE));
        return label;
    }
}

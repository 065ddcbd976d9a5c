package countersign.ui.setup;

import atlantafx.base.theme.Styles;
import countersign.agent.rules.OwnRule;
import countersign.agent.rules.RuleMeaning;
import countersign.grant.EntryText;
import countersign.grant.Side;
import countersign.project.lists.ProjectLists;
import countersign.text.Visible;
import countersign.ui.common.GrantLabel;
import countersign.ui.common.Nodes;
import countersign.ui.setup.RuleOffers.Offer;
import countersign.ui.setup.RulesViewModel.Line;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import javafx.css.PseudoClass;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.OverrunStyle;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** A file's heading, or a rule beside what it becomes. It wraps its text, since what is granted must be read whole. */
final class RuleCell extends ListCell<Line> {
    private static final int MAX_TEXT = 4096;
    private static final int MAX_ENTRIES = 8;
    private static final int WIDER_THAN_ANY_WINDOW = 10_000;

    private final RulesViewModel model;
    private final Path user;
    private final CheckBox tick = new CheckBox();

    RuleCell(RulesViewModel model, Path user) {
        this.model = model;
        this.user = user;
        setPrefWidth(0);
        tick.setFocusTraversable(false);
        tick.setOnAction(_ -> model.toggle(getItem()));
        model.ticked.when(sceneProperty().isNotNull()).subscribe(_ -> showTick());
    }

    @Override
    protected void updateItem(@Nullable Line line, boolean empty) {
        boolean drawn = line != null && line.equals(getItem());
        super.updateItem(line, empty);
        if (empty || line == null) {
            setGraphic(null);
            setAccessibleText(null);
        } else if (!drawn) {
            setGraphic(line.heading() ? heading(line.first()) : rule(line.first()));
        }
        pseudoClassStateChanged(PseudoClass.getPseudoClass("heading"), line != null && line.heading());
        showTick();
    }

    @Override
    public Orientation getContentBias() {
        return Orientation.HORIZONTAL;
    }

    @Override
    protected double computePrefHeight(double width) {
        double room = (width > 0 ? width : getListView().getWidth()) - snappedLeftInset() - snappedRightInset();
        return getGraphic() == null
                ? super.computePrefHeight(width)
                : snappedTopInset() + getGraphic().prefHeight(room) + snappedBottomInset();
    }

    @Override
    protected void layoutChildren() {
        super.layoutChildren();
        if (getGraphic() != null) {
            getGraphic()
                    .resizeRelocate(
                            snappedLeftInset(),
                            snappedTopInset(),
                            getWidth() - snappedLeftInset() - snappedRightInset(),
                            getHeight() - snappedTopInset() - snappedBottomInset());
        }
    }

    private void showTick() {
        Line line = getItem();
        if (line != null) {
            OwnRule rule = line.first().rule();
            String name = line.heading() ? "The rules of " + rule.file().path() : rule.text();
            tick.setSelected(model.isTicked(line));
            tick.setVisible(model.canTick(line));
            tick.setAccessibleText(name);
            RuleMeaning meaning = rule.meaning();
            setAccessibleText((tick.isSelected() ? "Ticked: " : "Not ticked: ")
                    + name
                    + (line.heading()
                            ? ""
                            : ". " + verb(line.first()) + ": " + entries(rule) + " " + meaning.skipped()
                                    + meaning.caution()));
        }
    }

    private Node heading(Offer offer) {
        Path file = offer.rule().file().path();
        Path project = offer.rule().file().project();
        Label path = Nodes.label(
                Visible.line(file.startsWith(user) ? "~/" + user.relativize(file) : file.toString(), MAX_TEXT),
                "caption");
        path.setTextOverrun(OverrunStyle.LEADING_ELLIPSIS);
        Nodes.tipWhenCut(path);
        String scope = project == null ? "every project" : Visible.line(ProjectLists.name(project), 40);
        return Nodes.row(
                10, tick, Nodes.tag(offer.agent() + ", for " + scope, Styles.TEXT_BOLD), Nodes.stretched(path));
    }

    private Node rule(Offer offer) {
        OwnRule rule = offer.rule();
        RuleMeaning meaning = rule.meaning();
        var becomes = new VBox(2);
        add(becomes, entries(rule));
        add(becomes, meaning.skipped(), Styles.TEXT_MUTED);
        if (offer.isOpen()) {
            String reason = Visible.line(rule.reason(), MAX_TEXT);
            add(
                    becomes,
                    reason.isEmpty() ? "" : (rule.side() == Side.DENY ? "Reason: " : "Its justification: ") + reason,
                    "caption");
            add(becomes, meaning.note(), "caption");
            add(becomes, meaning.caution(), "callout", "caution");
        }
        Label verb = Nodes.tag(verb(offer), "chip");
        if (offer.isOpen()) {
            verb.getStyleClass().add("to-" + rule.side().key());
        }
        var chip = new HBox(verb);
        chip.getStyleClass().add("verb");
        Label text = Nodes.paragraph(Visible.line(rule.text(), MAX_TEXT), "mono");
        // With the same preferred width, the two sides share the row evenly in every line.
        for (Region side : List.of(text, becomes)) {
            Nodes.stretched(side).setPrefWidth(WIDER_THAN_ANY_WINDOW);
        }
        var row = new HBox(10, tick, text, chip, becomes);
        row.getStyleClass().add("own-rule");
        return row;
    }

    private static void add(VBox box, String text, String... styles) {
        if (!text.isEmpty()) {
            box.getChildren().add(Nodes.paragraph(Visible.block(text), styles));
        }
    }

    private static String verb(Offer offer) {
        if (!offer.isOpen()) {
            return offer.held() ? "Already held" : "Skipped";
        }
        return GrantLabel.imperative(offer.rule().side());
    }

    private static String entries(OwnRule rule) {
        int more = rule.entries().size() - MAX_ENTRIES;
        return rule.entries().stream()
                .limit(MAX_ENTRIES)
                .map(entry -> Visible.line(EntryText.of(entry), MAX_TEXT))
                .collect(Collectors.joining(
                        "\n", "", more > 0 ? "\nand " + more + " more of the rule's alternatives" : ""));
    }
}

package countersign.ui.grants;

import static java.util.Objects.requireNonNull;

import atlantafx.base.theme.Styles;
import countersign.editor.GrantContext;
import countersign.editor.Item;
import countersign.editor.Snapshot;
import countersign.editor.Statement;
import countersign.editor.Summary;
import countersign.grant.Side;
import countersign.policy.Origin;
import countersign.text.Visible;
import countersign.text.Words;
import countersign.ui.common.GrantLabel;
import countersign.ui.common.Nodes;
import countersign.ui.common.Shortcut;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.fxml.FXML;
import javafx.geometry.Insets;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** Draws the summary: its headline, the dangers, and a section of sentences for each place. */
public final class SummaryController {
    private static final int MAX_QUOTES = 5;
    private static final int MAX_QUOTE = 56;
    private static final int GAP = 10;

    private final SummaryViewModel model;
    private final GrantsViewModel grants;
    private final EditsViewModel edits;
    private final Consumer<Item> open;
    private final Runnable tidyUp;
    private final Set<Origin> unfolded = EnumSet.noneOf(Origin.class);

    @FXML
    private ScrollPane summary;

    @FXML
    private VBox page;

    @FXML
    private Label headline;

    @FXML
    private Label otherwise;

    @FXML
    private VBox warnings;

    @FXML
    private VBox sections;

    /** {@code open} shows a rule in the list. */
    SummaryController(
            SummaryViewModel model,
            GrantsViewModel grants,
            EditsViewModel edits,
            Consumer<Item> open,
            Runnable tidyUp) {
        this.tidyUp = tidyUp;
        this.model = model;
        this.grants = grants;
        this.edits = edits;
        this.open = open;
    }

    @FXML
    void initialize() {
        grants.context.subscribe(_ -> {
            unfolded.clear();
            summary.setVvalue(0);
        });
        model.summary.subscribe(_ -> draw());
        grants.problem.subscribe(() -> {
            if (model.summary.get() == null) {
                draw();
            }
        });
    }

    /** The keyboard stays on the control that says the same, since a live conversation is drawn again at each use. */
    private void draw() {
        Summary shown = model.summary.get();
        GrantContext context = grants.context.get();
        Node focused = page.isFocusWithin() ? page.getScene().getFocusOwner() : null;
        warnings.getChildren().clear();
        sections.getChildren().clear();
        otherwise.setVisible(shown != null && !shown.sections().isEmpty());
        headline.setText(shown == null ? "" : shown.headline());
        if (shown == null || context == null) {
            Stream.of(grants.problem.get()).filter(cause -> !cause.isEmpty()).forEach(this::warn);
            return;
        }
        shown.notes().forEach(this::warn);
        if (!shown.dangers().isEmpty()) {
            warnings.getChildren()
                    .add(box(shown.dangers().stream().map(this::danger).toList(), "dangers"));
        }
        Nodes.show(warnings, !warnings.getChildren().isEmpty());
        shown.sections().forEach(section -> sections.getChildren().add(section(section, context)));
        if (focused != null) {
            page.lookupAll(".button").stream()
                    .filter(button -> Objects.equals(button.getUserData(), focused.getUserData()))
                    .findFirst()
                    .orElse(summary)
                    .requestFocus();
        }
    }

    private void warn(String note) {
        Nodes.show(warnings, true);
        warnings.getChildren().add(ItemNodes.caution(Visible.line(note, 600)));
    }

    private Node danger(Statement danger) {
        return line(
                danger,
                quoted(
                        danger,
                        "danger",
                        item -> item.origin().isShared()
                                ? "from " + item.origin().place()
                                : ""));
    }

    private Node section(Summary.Section section, GrantContext context) {
        Origin origin = section.origin();
        String title = ItemText.section(origin, context);
        if (!origin.isShared()) {
            String lifetime = origin == Origin.TURN ? "until the next prompt" : "until revoked, also after a resume";
            HBox heading =
                    Nodes.row(8, Nodes.tag(title, Styles.TEXT_BOLD), Nodes.stretched(Nodes.label(lifetime, "caption")));
            Snapshot snapshot = grants.snapshot.get();
            if (origin == context.main() && snapshot != null && snapshot.canTidy()) {
                Button tidy = button("Tidy up…", "tidy", tidyUp, Styles.SMALL);
                tidy.setId("tidy");
                Nodes.tip(
                        tidy, Shortcut.TIDY.after("Replace many grants with the few that cover them, after a preview"));
                heading.getChildren().add(tidy);
            }
            heading.getStyleClass().add("section-heading");
            return new VBox(4, heading, statements(section));
        }
        boolean shown = unfolded.contains(origin);
        Button fold = button(
                title,
                origin,
                () -> {
                    var _ = unfolded.add(origin) || unfolded.remove(origin);
                    draw();
                },
                Styles.FLAT,
                "fold");
        fold.setId("fold-" + origin.key());
        fold.setGraphic(Nodes.icon(shown ? Feather.CHEVRON_DOWN : Feather.CHEVRON_RIGHT));
        fold.setAccessibleHelp(shown ? "Unfolded" : "Folded");
        String counts = String.format(
                Locale.ENGLISH,
                "%,d allowed · %,d %s",
                section.allows(),
                section.others(),
                origin == Origin.CONFIG ? "refused or escalated" : "refused");
        var folder = new VBox(4, Nodes.row(4, fold, Nodes.label(counts, "caption")));
        if (shown) {
            folder.getChildren().add(statements(section));
        }
        return folder;
    }

    private Node statements(Summary.Section section) {
        return box(
                section.statements().isEmpty()
                        ? List.of(Nodes.paragraph(
                                "None. What you answer with Session is kept here.", "statement", Styles.TEXT_MUTED))
                        : section.statements().stream()
                                .map(statement -> statement(statement, section.origin()))
                                .toList(),
                "statements");
    }

    private Node statement(Statement statement, Origin origin) {
        String key = origin + statement.text().replaceAll("[\\d,]+", "");
        BorderPane line = line(statement, quoted(statement, key, _ -> ""));
        var beside = new HBox(6);
        line.setRight(beside);
        BorderPane.setMargin(beside, new Insets(0, 0, 0, GAP));
        if (statement.items().getFirst().use() != null
                && (statement.uses() > 0 || statement.items().getFirst().side() == Side.ALLOW)) {
            beside.getChildren()
                    .add(Nodes.tag(
                            statement.uses() == 0 ? "not used" : Words.count(statement.uses(), "use"),
                            "caption",
                            "uses"));
        }
        // What other conversations rely on is changed in the list, where each rule is seen by itself.
        if (!origin.isShared() && statement.items().getFirst().side() == Side.ALLOW) {
            Button revoke = button(
                    "Revoke",
                    key,
                    () -> edits.remove(statement.items()),
                    Styles.SMALL,
                    Styles.FLAT,
                    Styles.DANGER,
                    "revoke-statement");
            // The next sentence moves under the pointer, and is not what the second half of a double click meant.
            revoke.addEventFilter(MouseEvent.MOUSE_PRESSED, press -> {
                if (press.getClickCount() > 1) {
                    press.consume();
                }
            });
            revoke.setAccessibleText("Revoke: " + statement.text());
            beside.getChildren().add(revoke);
        }
        return line;
    }

    private Region quoted(Statement statement, String key, Function<Item, String> remark) {
        Label text = Nodes.paragraph(Visible.line(statement.text(), 400));
        if (!statement.quotes()) {
            return text;
        }
        var quotes = new FlowPane(5, 4, text);

        text.maxWidthProperty().bind(quotes.widthProperty());
        List<Item> items = statement.items();
        for (Item item : items.subList(0, Math.min(items.size(), MAX_QUOTES))) {
            String words = Visible.line(ItemText.quote(requireNonNull(item.grant()), item.side()), MAX_QUOTE);
            Button quote = button(words, List.of(key, item.key()), () -> open.accept(item), "quote", "mono");
            quote.setMinWidth(0);
            quote.maxWidthProperty().bind(quotes.widthProperty());
            Nodes.tip(quote, ItemText.sentence(item));
            if (!remark.apply(item).isEmpty()) {
                quote.setGraphic(Nodes.tag(remark.apply(item), "caption"));
                quote.setContentDisplay(ContentDisplay.RIGHT);
            }
            quotes.getChildren().add(quote);
        }
        if (items.size() > MAX_QUOTES) {
            quotes.getChildren()
                    .add(button(
                            String.format(Locale.ENGLISH, "and %,d more", items.size() - MAX_QUOTES),
                            List.of(key),
                            () -> {
                                grants.grouping.set(Arrangement.Grouping.EFFECT);
                                open.accept(items.get(MAX_QUOTES));
                            },
                            Styles.FLAT,
                            Styles.ACCENT,
                            "more"));
        }
        return quotes;
    }

    private static BorderPane line(Statement statement, Region words) {
        Node icon = icon(statement);
        words.setMinWidth(0);
        BorderPane line = new BorderPane(words, null, null, null, icon) {
            private final Map<Double, Double> heights = new HashMap<>();

            @Override
            public void requestLayout() {
                // The superclass's constructor calls this before the field is set.
                if (heights != null) {
                    heights.clear();
                }
                super.requestLayout();
            }

            // Each box around the line asks for its height several times.
            @Override
            protected double computePrefHeight(double width) {
                return heights.computeIfAbsent(width, this::measure);
            }

            // JavaFX measures the words at more than the width that they then get, so a last line could overlap the
            // next row.
            private double measure(double width) {
                double beside = Stream.of(getLeft(), getRight())
                        .filter(Objects::nonNull)
                        .mapToDouble(side -> snapSizeX(side.prefWidth(-1)) + GAP)
                        .sum();
                double room = width < 0 ? -1 : width - snappedLeftInset() - snappedRightInset() - beside;
                return Math.max(
                        super.computePrefHeight(width),
                        snappedTopInset() + snapSizeY(words.prefHeight(room)) + snappedBottomInset());
            }
        };
        line.setMinHeight(Region.USE_PREF_SIZE);
        BorderPane.setAlignment(words, Pos.TOP_LEFT);
        BorderPane.setMargin(icon, new Insets(1, GAP, 0, 0));
        line.getStyleClass().add("statement");
        return line;
    }

    private static VBox box(List<Node> lines, String style) {
        var box = new VBox(lines.toArray(Node[]::new));
        box.getStyleClass().add(style);
        lines.getFirst().getStyleClass().add("first");
        return box;
    }

    private static Button button(String text, Object key, Runnable action, String... styles) {
        Button button = Nodes.button(text, action, styles);
        button.setUserData(key);
        return button;
    }

    private static Node icon(Statement statement) {
        return switch (statement.tone()) {
            case DANGER -> Nodes.icon(Feather.ALERT_TRIANGLE, Styles.DANGER);
            case REFUSED -> GrantLabel.sign(Side.DENY);
            case ESCALATED -> GrantLabel.sign(Side.ESCALATE);
            case IDLE -> Nodes.icon(Feather.MINUS_CIRCLE);
            case ALLOWED ->
                Nodes.icon(
                        switch (statement.effect()) {
                            case READ -> Feather.EYE;
                            case WRITE -> Feather.EDIT_3;
                            case COMMIT -> Feather.GIT_COMMIT;
                            case BUILD -> Feather.PACKAGE;
                            case QUERY -> Feather.SEARCH;
                            case FETCH -> Feather.DOWNLOAD;
                            default -> Feather.TERMINAL;
                        },
                        Styles.SUCCESS);
        };
    }
}

package countersign.ui.grants;

import atlantafx.base.theme.Styles;
import countersign.advice.Replay;
import countersign.advice.Tidy;
import countersign.grant.Entry;
import countersign.grant.EntryText;
import countersign.grant.Grant;
import countersign.grant.Side;
import countersign.policy.Origin;
import countersign.text.Visible;
import countersign.text.Words;
import countersign.ui.common.GrantLabel;
import countersign.ui.common.Nodes;
import countersign.ui.common.Shortcut;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import javafx.beans.binding.Bindings;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** Lists all of a tidy-up's preview: the new grants, the recorded calls that it would decide differently, and what goes. */
public final class TidyController {
    private sealed interface Line {
        String text();
    }

    private record Heading(String text) implements Line {}

    private record Option(String text, String detail, boolean chosen, Runnable toggle) implements Line {}

    private record Call(String text, String remark) implements Line {}

    /** Put into words only when it comes into view, since there may be thousands. */
    private record Dropped(Grant grant) implements Line {
        @Override
        public String text() {
            return Visible.line(ItemText.quote(grant, Side.ALLOW), 300);
        }
    }

    private final TidyViewModel model;

    @FXML
    private Label tidyHeadline;

    @FXML
    private Label tidyRemark;

    @FXML
    private ListView<Line> tidyLines;

    @FXML
    private Button storeTidy;

    @FXML
    private Button cancelTidy;

    TidyController(TidyViewModel model) {
        this.model = model;
    }

    @FXML
    void initialize() {
        Nodes.cells(
                tidyLines,
                TidyController::draw,
                line -> line instanceof Option option
                        ? option.text() + (option.chosen() ? ", chosen. " : ", not chosen. ") + option.detail()
                        : line.text());
        tidyLines.addEventFilter(KeyEvent.KEY_PRESSED, key -> {
            if (key.getCode() == KeyCode.SPACE
                    && tidyLines.getSelectionModel().getSelectedItem() instanceof Option option) {
                option.toggle().run();
                key.consume();
            }
        });
        Nodes.showText(tidyRemark, model.remark.map(text -> Visible.line(text, 600)));
        storeTidy
                .disableProperty()
                .bind(model.busy.or(Bindings.createBooleanBinding(
                        () -> Optional.ofNullable(model.preview.get())
                                .map(now -> now.plan().dropped().isEmpty())
                                .orElse(true),
                        model.preview)));
        storeTidy.setOnAction(_ -> model.store());
        cancelTidy.setOnAction(_ -> model.open.set(false));
        model.preview.subscribe(this::show);
    }

    void focus() {
        tidyLines.requestFocus();
    }

    boolean press(KeyEvent key) {
        return Shortcut.run(key, Map.of(Shortcut.CANCEL, cancelTidy::fire));
    }

    private void show(TidyViewModel.@Nullable Preview preview) {
        int selected = tidyLines.getSelectionModel().getSelectedIndex();
        tidyHeadline.setText(preview == null ? "Looking through the grants…" : headline(preview));
        tidyLines.getPlaceholder().setOpacity(preview == null ? 0 : 1);
        tidyLines.getItems().setAll(preview == null ? List.of() : lines(preview));
        tidyLines.getSelectionModel().clearAndSelect(selected);
    }

    private static String headline(TidyViewModel.Preview preview) {
        Origin place = preview.snapshot().context().main();
        long before = preview.snapshot().items().stream()
                .filter(item -> item.origin() == place && item.side() == Side.ALLOW && item.member() instanceof Grant)
                .count();
        Tidy.Plan plan = preview.plan();
        return plan.dropped().isEmpty()
                ? "Nothing would change in " + place.place()
                : String.format(
                        Locale.ENGLISH,
                        "From %s to %,d in %s",
                        Words.count(before, "grant"),
                        before - plan.dropped().size() + plan.replacing().size(),
                        place.place());
    }

    private List<Line> lines(TidyViewModel.Preview preview) {
        List<Line> lines = new ArrayList<>();
        Tidy.Plan plan = preview.plan();
        section(
                lines,
                "Newly allowed",
                preview.offered().replacing().keySet().stream()
                        .map(entry -> option(entry, preview))
                        .toList());
        section(lines, "Recorded calls that would no longer be asked", calls(preview, Replay.Fate.ALLOWED::equals));
        section(lines, "Recorded calls that would be asked again", calls(preview, fate -> fate != Replay.Fate.ALLOWED));
        List<Grant> unused = preview.tidy().unused();
        if (!unused.isEmpty()) {
            lines.add(new Heading("Unused"));
            lines.add(new Option(
                    "Drop " + Words.count(unused.size(), "unused grant"),
                    "Not used at all, or not for a long time.",
                    preview.dropsUnused(),
                    model::toggleUnused));
            unused.forEach(grant -> lines.add(new Dropped(grant)));
        }
        plan.replacing()
                .forEach((entry, grants) -> section(lines, "Replaced by " + title(entry), droppedLines(grants)));
        section(
                lines,
                "Dropped, since other rules cover them",
                droppedLines(preview.tidy().redundant()));
        return lines;
    }

    private Line option(Entry entry, TidyViewModel.Preview preview) {
        List<Grant> replaced = preview.plan().replacing().get(entry);
        String meaning = GrantLabel.reach(entry);
        String gain = replaced != null
                ? "Replaces " + Words.count(replaced.size(), "grant") + "."
                : preview.declined().contains(entry) ? "Left out." : "Left out, since it gains nothing by itself.";
        return new Option(
                Words.capital(title(entry)),
                Visible.line(meaning, 600) + " " + gain,
                replaced != null,
                () -> model.toggle(entry));
    }

    private static String title(Entry entry) {
        return Visible.line(GrantLabel.lowerFirst(EntryText.of(entry)), 400);
    }

    private static List<Line> calls(TidyViewModel.Preview preview, Predicate<Replay.Fate> after) {
        return preview.calls().differences().stream()
                .filter(difference -> after.test(difference.after()))
                .<Line>map(difference -> new Call(
                        Visible.line(difference.tool() + ": " + difference.gist(), 300),
                        Words.count(difference.times(), "time")))
                .toList();
    }

    private static List<Line> droppedLines(List<Grant> grants) {
        return grants.stream().<Line>map(Dropped::new).toList();
    }

    private static void section(List<Line> lines, String heading, List<Line> content) {
        if (!content.isEmpty()) {
            lines.add(new Heading(heading));
            lines.addAll(content);
        }
    }

    private static Node draw(Line line) {
        return switch (line) {
            case Heading(String text) -> Nodes.stretched(Nodes.label(text, "section"));
            case Option option -> {
                Node mark =
                        option.chosen() ? Nodes.icon(Feather.CHECK_SQUARE, Styles.ACCENT) : Nodes.icon(Feather.SQUARE);
                HBox row = row(
                        mark,
                        Nodes.stretched(new VBox(
                                1,
                                Nodes.paragraph(option.text(), Styles.TEXT_BOLD),
                                Nodes.paragraph(option.detail()))));
                row.getStyleClass().add("option");
                row.setOnMouseClicked(_ -> option.toggle().run());
                yield row;
            }
            case Call(String text, String remark) ->
                row(Nodes.stretched(Nodes.label(text, "mono")), Nodes.tag(remark, "caption"));
            case Dropped dropped -> row(Nodes.stretched(Nodes.label(dropped.text(), "mono", Styles.TEXT_MUTED)));
        };
    }

    private static HBox row(Node... children) {
        HBox row = Nodes.row(10, children);
        row.getStyleClass().add("line");
        return row;
    }
}

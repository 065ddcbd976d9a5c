package countersign.ui.activity;

import atlantafx.base.theme.Styles;
import countersign.history.calls.Overview;
import countersign.history.calls.RecordedCall;
import countersign.history.calls.Slice;
import countersign.text.Visible;
import countersign.text.Words;
import countersign.ui.common.Nodes;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.css.PseudoClass;
import javafx.fxml.FXML;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Binds the overview. Each of its figures lists the calls that it counts. */
public final class OverviewController {
    private static final PseudoClass ALARMING = PseudoClass.getPseudoClass("alarming");
    private static final int MAX_GIST = 300;

    private final ActivityViewModel model;
    private final Map<Decider, Button> keys = new EnumMap<>(Decider.class);
    private List<RecordedCall> named = List.of();

    @FXML
    private Label period;

    @FXML
    private Label readout;

    @FXML
    private Button asked;

    @FXML
    private Label askedShare;

    @FXML
    private Button dangers;

    @FXML
    private Label dangerCount;

    @FXML
    private Label dangerText;

    @FXML
    private DayChart chart;

    @FXML
    private FlowPane legend;

    @FXML
    private Label latestHeading;

    @FXML
    private VBox latest;

    @FXML
    private Button unsure;

    @FXML
    private Label unclassed;

    OverviewController(ActivityViewModel model) {
        this.model = model;
    }

    void bind() {
        for (Decider decider : Decider.values()) {
            var swatch = new Region();
            swatch.getStyleClass().addAll("swatch", decider.style());
            Button key = Nodes.button("", () -> listDecidedBy(decider), Styles.FLAT, Styles.SMALL);
            key.setId(decider.style());
            key.setGraphic(swatch);
            keys.put(decider, key);
        }
        legend.getChildren().setAll(keys.values());
        asked.setOnAction(_ -> withFigures(all -> list(all.slice(Overview.ASKED), "Needed you", all)));
        dangers.setOnAction(_ -> withFigures(all -> list(all.unasked(Slice.Danger.RAN), "Dangerous and unasked", all)));
        unsure.setOnAction(_ ->
                withFigures(all -> list(all.unasked(Slice.Danger.UNSURE), "Dangerous, not known to have run", all)));
        chart.setOnChosen(this::listDay);
        chart.readout.subscribe(this::showReadout);
        model.overview.shown.subscribe(shown -> Optional.ofNullable(shown).ifPresent(this::show));
    }

    private void show(OverviewViewModel.Shown shown) {
        Overview figures = shown.figures();
        long calls = figures.calls(Overview.ANYONE);
        long needed = figures.calls(Overview.ASKED);
        period.setText(Wording.period(figures));
        showReadout();
        // Of most imported calls it is not known whether they needed anyone.
        askedShare.setText(
                Wording.share(needed, calls) + (figures.calls(Decider.UNKNOWN.members()) > 0 ? " or more" : ""));
        asked.setAccessibleText(askedShare.getText() + " of calls needed you");
        dangerCount.setText(number(figures.dangers()));
        dangerText.setText((figures.dangers() == 1 ? "dangerous call" : "dangerous calls") + " ran unasked");
        dangers.setAccessibleText(dangerCount.getText() + " " + dangerText.getText());
        dangers.pseudoClassStateChanged(ALARMING, figures.dangers() > 0);
        chart.show(figures.days());
        keys.forEach((decider, key) -> {
            long count = figures.calls(decider.members());
            key.setText(decider.label() + "  " + number(count));
            Nodes.show(key, count > 0);
        });
        Nodes.show(unsure, figures.unsure() > 0);
        unsure.setText(Words.count(figures.unsure(), "dangerous call") + " may have run: the agent has not said");
        Nodes.show(unclassed, figures.unclassed() > 0);
        unclassed.setText("Not classed: " + Words.count(figures.unclassed(), "unasked call")
                + " that an earlier version recorded. Any danger in them is not counted.");
        Nodes.show(latestHeading, !shown.dangers().isEmpty());
        // Calls come all the time, and must not take the focus or the pointer's target away.
        if (!named.equals(shown.dangers())) {
            named = shown.dangers();
            latest.getChildren().setAll(named.stream().map(this::danger).toList());
        }
    }

    private void showReadout() {
        withFigures(figures -> readout.setText(
                chart.readout.get().isEmpty()
                        ? Words.count(figures.calls(Overview.ANYONE), "call")
                        : chart.readout.get()));
    }

    private Button danger(RecordedCall call) {
        String gist = Visible.line(call.gist(), MAX_GIST);
        String about = Wording.dangers(call) + " · " + Wording.cause(call);
        var lines = new VBox(
                Nodes.stretched(Nodes.label(gist, "mono")),
                Nodes.row(
                        8,
                        Nodes.stretched(Nodes.label(about, "caption")),
                        Nodes.tag(Wording.time(call.at()), "caption")));
        var button = new Button("", lines);
        button.getStyleClass().addAll(Styles.FLAT, "unasked-danger");
        button.setAccessibleText(gist + ". " + about);
        button.setMinWidth(0);
        button.setMaxWidth(Double.MAX_VALUE);
        lines.prefWidthProperty().bind(latest.widthProperty().subtract(16));
        button.setOnAction(_ -> withFigures(all -> {
            list(all.unasked(Slice.Danger.RAN), "Dangerous and unasked", all);
            model.list.selected.set(call.id());
        }));
        return button;
    }

    private void listDecidedBy(Decider decider) {
        withFigures(all -> list(all.slice(decider.members()), decider.label(), all));
    }

    private void listDay(Overview.Day day, @Nullable Decider decider) {
        withFigures(all -> model.showSlice(
                all.slice(day, decider == null ? Overview.ANYONE : decider.members()),
                (decider == null ? "" : decider.label() + " · ") + Wording.day(day.date())));
    }

    private void list(Slice slice, String name, Overview figures) {
        model.showSlice(slice, name + " · " + Wording.period(figures));
    }

    private void withFigures(Consumer<Overview> action) {
        Optional.ofNullable(model.overview.shown.get()).ifPresent(shown -> action.accept(shown.figures()));
    }

    private static String number(long count) {
        return String.format(Locale.ENGLISH, "%,d", count);
    }
}

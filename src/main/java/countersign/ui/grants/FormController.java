package countersign.ui.grants;

import countersign.advice.Replay;
import countersign.effect.EffectKind;
import countersign.grant.Dialect;
import countersign.grant.Entry;
import countersign.grant.Entry.Match;
import countersign.grant.EntryText;
import countersign.grant.Side;
import countersign.policy.Origin;
import countersign.text.Visible;
import countersign.ui.common.DropDown;
import countersign.ui.common.GrantLabel;
import countersign.ui.common.Nodes;
import countersign.ui.common.Shortcut;
import java.util.List;
import java.util.Optional;
import javafx.beans.binding.Bindings;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.control.TextInputControl;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;

/** Binds the entry form to its view-model. */
public final class FormController {
    private static final List<Optional<Boolean>> THREE_WAYS =
            List.of(Optional.empty(), Optional.of(true), Optional.of(false));

    private final FormViewModel model;

    @FXML
    private Parent form;

    @FXML
    private Label heading;

    @FXML
    private HBox where;

    @FXML
    private ComboBox<Side> side;

    @FXML
    private ComboBox<Origin> place;

    @FXML
    private ComboBox<Entry.Type> type;

    @FXML
    private ComboBox<Match> matcher;

    @FXML
    private ComboBox<Optional<Boolean>> rate;

    @FXML
    private TextArea pattern;

    @FXML
    private FlowPane hints;

    @FXML
    private TextField server;

    @FXML
    private TextField host;

    @FXML
    private TextField path;

    @FXML
    private HBox matching;

    @FXML
    private ComboBox<EffectKind> effect;

    @FXML
    private HBox reasonRow;

    @FXML
    private TextField reason;

    @FXML
    private Label meaning;

    @FXML
    private Label error;

    @FXML
    private CheckBox confirmWide;

    @FXML
    private Label previewHeading;

    @FXML
    private ListView<Replay.Difference> differences;

    @FXML
    private Button save;

    @FXML
    private Button cancel;

    FormController(FormViewModel model) {
        this.model = model;
    }

    @FXML
    void initialize() {
        Nodes.letTabLeave(pattern);
        differences.focusTraversableProperty().bind(Bindings.isNotEmpty(differences.getItems()));
        form.visibleProperty().bind(model.open);
        heading.textProperty()
                .bind(Bindings.when(model.editing.isNull()).then("Add a rule").otherwise("Edit this rule"));
        Nodes.showWhen(where, model.editing.isNull());
        bindMenus();
        pattern.textProperty().bindBidirectional(model.pattern);
        pattern.promptTextProperty()
                .bind(Bindings.createStringBinding(
                        () -> FormText.example(model.type.get(), model.matcher.get()), model.type, model.matcher));
        server.textProperty().bindBidirectional(model.server);
        host.textProperty().bindBidirectional(model.host);
        Nodes.showWhen(pattern, model.matcher.isNotEqualTo(Match.HINT).and(model.type.isNotEqualTo(Entry.Type.EFFECT)));
        Nodes.showWhen(matching, model.type.isNotEqualTo(Entry.Type.EFFECT));
        Nodes.showWhen(effect, model.type.isEqualTo(Entry.Type.EFFECT));
        path.textProperty().bindBidirectional(model.path);
        Nodes.showWhen(path, Bindings.createBooleanBinding(model::takesPath, model.type, model.effect));
        Nodes.showWhen(hints, model.matcher.isEqualTo(Match.HINT));
        Nodes.showWhen(server, model.type.isEqualTo(Entry.Type.MCP_TOOL));
        Nodes.showWhen(host, Bindings.createBooleanBinding(model::takesHost, model.type, model.effect));
        reason.textProperty().bindBidirectional(model.reason);
        Nodes.showWhen(
                reasonRow, Bindings.createBooleanBinding(model::takesReason, model.open, model.side, model.place));
        Nodes.showText(meaning, model.meaning);
        Nodes.showText(error, model.error);
        Nodes.showWhen(confirmWide, model.runsAnything);
        confirmWide.selectedProperty().bindBidirectional(model.confirmed);

        Nodes.cells(differences, FormController::difference, Replay.Difference::gist);
        previewHeading.textProperty().bind(Nodes.textOf(model.preview, FormText::summary));
        model.preview.subscribe(
                preview -> differences.getItems().setAll(preview == null ? List.of() : preview.differences()));
        save.disableProperty().bind(model.valid.not().or(model.runsAnything.and(model.confirmed.not())));
        save.setOnAction(_ -> model.save());
        cancel.setOnAction(_ -> model.open.set(false));

        model.open.subscribe((_, open) -> {
            if (open) {
                (pattern.isVisible() ? pattern : effect).requestFocus();
                pattern.end();
            }
        });
    }

    boolean press(KeyEvent key) {
        if (Shortcut.CANCEL.matches(key)) {
            cancel.fire();
        } else if (Shortcut.OPEN.matches(key) && key.getTarget() instanceof TextInputControl) {
            save.fire();

        } else {
            return false;
        }
        return true;
    }

    private void bindMenus() {
        var sides = new DropDown<>(side, model.side, GrantLabel::imperative);
        var places = new DropDown<>(place, model.place, origin -> "in " + origin.place());
        var types = new DropDown<>(type, model.type, FormText::name);
        var matchers = new DropDown<>(matcher, model.matcher, Match::key);
        new DropDown<>(
                        rate,
                        model.rate,
                        value -> "rate: " + value.map(String::valueOf).orElse("default"))
                .offer(THREE_WAYS);
        model.hints.forEach((hint, value) -> {
            var box = new ComboBox<Optional<Boolean>>();
            box.setAccessibleText(hint.key());
            new DropDown<>(
                            box,
                            value,
                            chosen -> chosen.map(wanted -> EntryText.of(hint, wanted))
                                    .orElse(EntryText.of(hint, true) + " or not"))
                    .offer(THREE_WAYS);
            hints.getChildren().add(box);
        });
        var effects = new DropDown<>(
                effect,
                model.effect,
                kind -> kind.key() + ": " + EntryText.does(kind)
                        + (kind == EffectKind.READ || kind == EffectKind.WRITE ? " files" : ""));
        model.side.subscribe(() -> effects.offer(model.effects()));
        model.type.subscribe(() -> matchers.offer(model.matchers()));
        model.open.subscribe((_, open) -> {
            if (open) {
                sides.offer(model.sides());
                places.offer(model.places());
                types.offer(model.types());
                effects.offer(model.effects());
                matchers.offer(model.matchers());
                Nodes.show(
                        rate,
                        model.dialect() == Dialect.GAUNT_SLOTH
                                || model.rate.get().isPresent());
            }
        });
    }

    private static Node difference(Replay.Difference difference) {
        return Nodes.row(
                8,
                Nodes.tag(ItemText.outcome(difference.before()) + " → " + ItemText.outcome(difference.after()), "chip"),
                Nodes.tag(Visible.line(difference.tool(), 30), "caption"),
                Nodes.stretched(Nodes.label(Visible.line(difference.gist(), 200), "mono")),
                Nodes.tag(difference.times() > 1 ? "× " + difference.times() : "", "caption"));
    }
}

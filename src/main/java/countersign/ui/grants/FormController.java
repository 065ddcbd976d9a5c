package countersign.ui.grants;

import static java.util.Objects.requireNonNullElse;

import countersign.grant.Dialect;
import countersign.grant.Entry;
import countersign.grant.Entry.Match;
import countersign.grant.EntryText;
import countersign.grant.Side;
import countersign.match.Origin;
import countersign.review.Item;
import countersign.review.Trials;
import countersign.text.Visible;
import countersign.text.Words;
import countersign.ui.common.Nodes;
import countersign.ui.common.Shortcut;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import javafx.beans.binding.Bindings;
import javafx.beans.property.ObjectProperty;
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
import javafx.util.StringConverter;
import org.jspecify.annotations.Nullable;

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
    private Label meaning;

    @FXML
    private Label error;

    @FXML
    private CheckBox confirmWide;

    @FXML
    private Label previewHeading;

    @FXML
    private ListView<Trials.Difference> differences;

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
        choice(side, model.side, List.of(), chosen -> switch (chosen) {
            case ALLOW -> "Allow";
            case DENY -> "Refuse";
            case ESCALATE -> "Always ask";
        });
        choice(place, model.place, List.of(), origin -> "in " + Item.place(origin));
        choice(type, model.type, List.of(), FormController::name);
        choice(matcher, model.matcher, List.of(), Match::key);
        choice(
                rate,
                model.rate,
                THREE_WAYS,
                value -> "rate: " + value.map(String::valueOf).orElse("default"));
        model.hints.forEach((hint, value) -> {
            var box = new ComboBox<Optional<Boolean>>();
            box.setAccessibleText(hint.key());
            choice(
                    box,
                    value,
                    THREE_WAYS,
                    chosen -> chosen.map(wanted -> EntryText.of(hint, wanted))
                            .orElse(EntryText.of(hint, true) + " or not"));
            hints.getChildren().add(box);
        });
        pattern.textProperty().bindBidirectional(model.pattern);
        pattern.promptTextProperty().bind(Bindings.createStringBinding(this::example, model.type, model.matcher));
        server.textProperty().bindBidirectional(model.server);
        host.textProperty().bindBidirectional(model.host);
        Nodes.showWhen(pattern, model.matcher.isNotEqualTo(Match.HINT));
        Nodes.showWhen(hints, model.matcher.isEqualTo(Match.HINT));
        Nodes.showWhen(server, model.type.isEqualTo(Entry.Type.MCP_TOOL));
        Nodes.showWhen(host, model.type.map(Entry.Type::takesHost));
        Nodes.showText(meaning, model.meaning);
        Nodes.showText(error, model.error);
        Nodes.showWhen(confirmWide, model.runsAnything);
        confirmWide.selectedProperty().bindBidirectional(model.confirmed);

        Nodes.cells(differences, FormController::difference, Trials.Difference::gist);
        previewHeading.textProperty().bind(Nodes.textOf(model.preview, FormController::summary));
        model.preview.subscribe(
                preview -> differences.getItems().setAll(preview == null ? List.of() : preview.differences()));
        save.disableProperty().bind(model.valid.not().or(model.runsAnything.and(model.confirmed.not())));
        save.setOnAction(_ -> model.save());
        cancel.setOnAction(_ -> model.open.set(false));
        model.type.subscribe(() -> offer(matcher, model.matchers(), model.matcher));
        model.open.subscribe((_, open) -> {
            if (open) {
                opened();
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

    private void opened() {
        offer(side, model.sides(), model.side);
        offer(place, model.places(), model.place);
        offer(type, model.types(), model.type);
        offer(matcher, model.matchers(), model.matcher);
        Nodes.show(
                rate, model.dialect() == Dialect.GAUNT_SLOTH || model.rate.get().isPresent());
        pattern.requestFocus();
        pattern.end();
    }

    private String example() {
        return switch (model.matcher.get()) {
            case EXACT ->
                switch (model.type.get()) {
                    case SHELL -> "The whole command, such as: npm test";
                    case CALL -> "An exact key, such as: deploy:{\"to\":\"staging\"}";
                    default -> "The tool's name";
                };
            case PREFIX -> "The first words, such as: git log";
            case GLOB -> "A pattern in which * stands for any text";
            case REGEXP -> "A JavaScript regexp; it matches anywhere unless anchored with ^ and $";
            case SHA256 -> "The SHA-256 of an exact key, in hex";
            case SUBTREE -> "A folder's absolute path";
            case HINT -> "";
        };
    }

    private static String name(Entry.Type type) {
        return switch (type) {
            case SHELL -> "Shell command";
            case TOOL -> "Tool";
            case MCP_TOOL -> "MCP tool";
            case CALL -> "One exact call";
            case PATH -> "File edits";
        };
    }

    private static String summary(Trials.Preview preview) {
        if (preview.tried() == 0) {
            return "There are no recorded calls to try this on.";
        }
        int changed = preview.differences().stream()
                .mapToInt(Trials.Difference::times)
                .sum();
        return (changed == 0 ? "None" : String.valueOf(changed)) + " of the "
                + (preview.tried() == Trials.RECORDED ? "latest " : "") + Words.count(preview.tried(), "recorded call")
                + " would be decided differently" + (changed == 0 ? "." : ":");
    }

    private static Node difference(Trials.Difference difference) {
        return Nodes.row(
                8,
                Nodes.tag(ItemText.outcome(difference.before()) + " → " + ItemText.outcome(difference.after()), "chip"),
                Nodes.tag(Visible.line(difference.tool(), 30), "caption"),
                Nodes.stretched(Nodes.label(Visible.line(difference.gist(), 200), "mono")),
                Nodes.tag(difference.times() > 1 ? "× " + difference.times() : "", "caption"));
    }

    /** The box follows the property; only a real choice goes back, since refilling a box empties it for a moment. */
    private static <T> void choice(ComboBox<T> box, ObjectProperty<T> value, List<T> items, Function<T, String> name) {
        box.setConverter(new StringConverter<>() {
            @Override
            public String toString(@Nullable T item) {
                return item == null ? "" : name.apply(item);
            }

            @Override
            public T fromString(String text) {
                return value.get();
            }
        });
        box.getItems().setAll(items);
        value.subscribe(box::setValue);
        box.valueProperty().subscribe((_, chosen) -> value.set(requireNonNullElse(chosen, value.get())));
    }

    private static <T> void offer(ComboBox<T> box, List<T> items, ObjectProperty<T> value) {
        T chosen = value.get();
        box.getItems().setAll(items);
        box.setValue(chosen);
    }
}

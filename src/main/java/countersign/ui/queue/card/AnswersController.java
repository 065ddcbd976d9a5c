package countersign.ui.queue.card;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import countersign.gate.Choice;
import countersign.gate.Pending;
import countersign.grant.Entry;
import countersign.grant.EntryJson;
import countersign.grant.EntryText;
import countersign.policy.Origin;
import countersign.text.BadInput;
import countersign.text.Json;
import countersign.text.Visible;
import countersign.ui.code.CodeView;
import countersign.ui.code.Listing;
import countersign.ui.common.Nodes;
import countersign.ui.common.Shortcut;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.css.PseudoClass;
import javafx.fxml.FXML;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.control.ToggleButton;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Binds the lower part of the card: the widths, what would be stored, and the answers. */
public final class AnswersController {
    private final CardViewModel model;
    private final boolean durable;
    private final ObjectProperty<@Nullable Choice> pointedAt = new SimpleObjectProperty<>();
    private final Map<Shortcut, Runnable> shortcuts = new EnumMap<>(Shortcut.class);
    private List<AnswerButton> buttons = List.of();

    @FXML
    private VBox widths;

    @FXML
    private CheckBox confirm;

    @FXML
    private StoredText stored;

    @FXML
    private ToggleButton showJson;

    @FXML
    private CodeView storedJson;

    @FXML
    private Label lifetime;

    @FXML
    private GridPane answers;

    @FXML
    private TextField reason;

    @FXML
    private CheckBox refusePrefix;

    @FXML
    private CheckBox everywhere;

    public AnswersController(CardViewModel model, boolean durable) {
        this.model = model;
        this.durable = durable;
    }

    @FXML
    void initialize() {
        buttons = answers.getChildren().stream()
                .flatMap(slot -> slot instanceof StackPane pane ? pane.getChildren().stream() : Stream.empty())
                .map(AnswerButton.class::cast)
                .toList();
        for (AnswerButton button : buttons) {
            button.setOnAction(_ -> model.click(button.choice()));
            shortcuts.put(button.key(), () -> answerOrExplain(button));
            // On the slot, because a disabled button hears no mouse, and it is the one that needs explaining.
            button.getParent().hoverProperty().subscribe((_, _) -> pointAtHovered());
        }
        for (Width width : Width.values()) {
            var row = new WidthRow(width, model);
            widths.getChildren().add(row);
            shortcuts.put(width.key(), row::choose);
        }
        shortcuts.put(Shortcut.REASON, reason::requestFocus);
        shortcuts.put(Shortcut.EVERY_PROJECT, () -> toggle(everywhere));
        shortcuts.put(Shortcut.CONFIRM, () -> toggle(confirm));
        shortcuts.put(Shortcut.REFUSE_PREFIX, () -> toggle(refusePrefix));
        shortcuts.put(Shortcut.STORED_JSON, showJson::fire);
        Nodes.showWhen(storedJson, showJson.selectedProperty());
        model.card.subscribe((_, _) -> showJson.setSelected(false));
        reason.textProperty().bindBidirectional(model.reason);
        confirm.selectedProperty().bindBidirectional(model.confirmed);
        everywhere.selectedProperty().bindBidirectional(model.everywhere);
        refusePrefix.selectedProperty().bindBidirectional(model.refusePrefix);
        Stream.<ObservableValue<?>>of(
                        model.card,
                        model.preview,
                        model.width,
                        model.missed,
                        model.confirmed,
                        model.refusePrefix,
                        model.everywhere,
                        model.armed,
                        pointedAt,
                        showJson.selectedProperty(),
                        reason.focusedProperty())
                .forEach(source -> source.addListener((_, _, _) -> model.draft().ifPresent(this::show)));
        model.card.subscribe((_, _) -> pointAtHovered());
        model.width.subscribe((_, _) -> pointAtHovered());
        model.missed.subscribe((_, _) -> pointAtHovered());
        model.patterns.subscribe(() -> model.draft().ifPresent(this::show));
    }

    public boolean press(KeyEvent key) {
        return Shortcut.run(key, shortcuts);
    }

    /** The key of a closed answer says why it is closed, as pointing at it does. */
    private void answerOrExplain(AnswerButton button) {
        if (model.obstacle(button.choice()).isPresent()) {
            pointedAt.set(button.choice());
        } else {
            model.answer(button.choice());
        }
    }

    private void pointAtHovered() {
        pointedAt.set(buttons.stream()
                .filter(button -> button.getParent().isHover())
                .map(AnswerButton::choice)
                .findFirst()
                .orElse(null));
    }

    private void show(Draft draft) {
        for (AnswerButton button : buttons) {
            boolean closed = model.obstacle(button.choice()).isPresent();
            button.pseudoClassStateChanged(PseudoClass.getPseudoClass("closed"), closed);
            button.setDisable(closed || !model.armed.get());
        }
        buttons.stream()
                .filter(button -> button.choice() == Choice.SESSION)
                .forEach(button ->
                        button.setLasts(Lifetimes.ofSession(draft.card().calls())));
        buttons.stream()
                .filter(button -> button.choice().keptIn() == Origin.PROJECT)
                .forEach(button -> button.setLasts(draft.everywhere() ? "every project" : "this project"));
        Nodes.show(confirm, model.needsConfirmation());
        List<Entry> prefix = draft.card().widerRefusal();
        // It keeps its room when hidden: if the buttons moved between cards, a click meant for Deny could land on
        // Session.
        refusePrefix.setVisible(!prefix.isEmpty());
        refusePrefix.setText(Shortcut.REFUSE_PREFIX.label() + ": Deny always refuses "
                + (draft.card().first().subject().isShell() ? "all that starts with " : "every ")
                + prefix.stream()
                        .map(entry -> "“" + Visible.line(EntryText.subject(entry), 60) + "”")
                        .collect(joining(" or ")));
        boolean denying = reason.isFocused() || draft.refusePrefix();
        showStored(
                draft,
                requireNonNullElse(
                        pointedAt.get(),
                        denying ? Choice.DENY_ALWAYS : draft.everywhere() ? Choice.ALWAYS : Choice.SESSION));
    }

    private void showStored(Draft draft, Choice choice) {
        Pending first = draft.card().first();
        String lasts = choice.keptIn(draft.everywhere()) == Origin.USER
                ? Lifetimes.inEveryProject(choice.side())
                : Lifetimes.of(choice, first, durable);
        try {
            List<Entry> entries = IntStream.range(0, draft.card().calls().size())
                    .boxed()
                    .flatMap(call -> draft.entries(choice, call).stream())
                    .toList();
            describe(draft, entries, choice);
            storedJson.listingProperty().set(showJson.isSelected() ? json(entries) : Listing.EMPTY);
            lasts += choice == Choice.DENY_ALWAYS
                    ? " " + Lifetimes.reach(entries.getFirst(), first.subject().isShell())
                    : "";
        } catch (BadInput e) {
            stored.show("Nothing, until the pattern is valid");
            storedJson.listingProperty().set(Listing.EMPTY);
        }
        Optional<String> obstacle = model.obstacle(choice);
        if (choice.keptIn() == null || (model.missed.get() != null && obstacle.isPresent())) {
            stored.show(choice.keptIn() == null ? "Nothing" : "Nothing, until you choose a width");
            storedJson.listingProperty().set(Listing.EMPTY);
        }
        lifetime.setText(Visible.line(obstacle.orElse(lasts), 300));
        lifetime.pseudoClassStateChanged(PseudoClass.getPseudoClass("obstacle"), obstacle.isPresent());
    }

    /** An entry for just the call on the card does not spell that call out again. */
    private void describe(Draft draft, List<Entry> entries, Choice choice) {
        if (entries.equals(draft.card().exact())) {
            boolean digest = entries.stream().anyMatch(entry -> entry.matcher() == Entry.Match.SHA256);
            stored.show((draft.card().isBatch() ? "Exactly these calls" : "Exactly this call")
                    + (digest ? ", kept by digest" : ""));
        } else {
            stored.show(entries, choice.side());
        }
    }

    private static Listing json(List<Entry> entries) {
        return Listing.plain(entries.stream()
                .map(entry -> Json.compact(EntryJson.write(entry)))
                .collect(joining("\n")));
    }

    private static void toggle(CheckBox box) {
        box.setSelected(box.isVisible() && !box.isSelected());
    }
}

package countersign.ui.queue;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import atlantafx.base.theme.Styles;
import countersign.gate.Choice;
import countersign.gate.Pending;
import countersign.grant.Entry;
import countersign.grant.EntryJson;
import countersign.grant.EntryText;
import countersign.text.Json;
import countersign.text.Visible;
import countersign.ui.code.CodeView;
import countersign.ui.code.Listing;
import countersign.ui.common.Nodes;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import javafx.animation.Animation;
import javafx.animation.KeyFrame;
import javafx.animation.Timeline;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.css.PseudoClass;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextField;
import javafx.scene.control.ToggleGroup;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** Binds the card to its view-model. */
public final class CardController {
    private static final int MAX_KEY = 220;
    private static final int MAX_CALLOUTS = 12;

    private final CardViewModel model;
    private final boolean durable;
    private final ObjectProperty<@Nullable Choice> pointedAt = new SimpleObjectProperty<>();
    private final Timeline clock = new Timeline(new KeyFrame(javafx.util.Duration.seconds(1), _ -> showTimeLeft()));
    private List<AnswerButton> buttons = List.of();

    @FXML
    private Parent root;

    @FXML
    private Label agent;

    @FXML
    private Label subagent;

    @FXML
    private Label conversation;

    @FXML
    private Label timeLeft;

    @FXML
    private Label tool;

    @FXML
    private Label folder;

    @FXML
    private Label said;

    @FXML
    private Label held;

    @FXML
    private ScrollPane body;

    @FXML
    private VBox callouts;

    @FXML
    private CodeView code;

    @FXML
    private VBox widths;

    @FXML
    private CheckBox confirm;

    @FXML
    private Label stored;

    @FXML
    private Label storedJson;

    @FXML
    private Label lifetime;

    @FXML
    private GridPane answers;

    @FXML
    private TextField reason;

    CardController(CardViewModel model, boolean durable) {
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
            button.setOnAction(_ -> model.answer(button.choice()));
            // On the slot, because a disabled button hears no mouse, and it is the one that needs explaining.
            button.getParent().hoverProperty().subscribe(over -> pointedAt.set(over ? button.choice() : null));
        }
        var group = new ToggleGroup();
        for (Width width : Width.values()) {
            widths.getChildren().add(new WidthRow(width, group, model, MAX_KEY));
        }
        reason.textProperty().bindBidirectional(model.reason);
        confirm.selectedProperty().bindBidirectional(model.confirmed);
        Nodes.showText(held, Nodes.textOf(model.prospects, prospects -> Visible.line(prospects.held(), 400)));
        clock.setCycleCount(Animation.INDEFINITE);
        model.card.subscribe(this::showCard);
        List.of(model.prospects, model.width, model.confirmed, model.armed, pointedAt)
                .forEach(source -> source.addListener((_, _, _) -> showAnswers()));
    }

    boolean press(KeyEvent key) {
        if (model.card.get() == null || !key.isAltDown() || key.isControlDown() || key.isMetaDown()) {
            return false;
        }
        for (Width width : Width.values()) {
            if (key.getCode() == width.key()) {
                model.width.set(width);
                return true;
            }
        }
        for (AnswerButton button : buttons) {
            if (key.getCode() == button.key()) {
                model.answer(button.choice());
                return true;
            }
        }
        switch (key.getCode()) {
            case R -> reason.requestFocus();
            case C -> confirm.setSelected(confirm.isVisible() && !confirm.isSelected());
            default -> {
                return false;
            }
        }
        return true;
    }

    private void showCard(@Nullable Card card) {
        root.setVisible(card != null);
        if (card == null) {
            clock.stop();
            code.listingProperty().set(Listing.EMPTY);
            return;
        }
        Pending pending = card.pending();
        agent.setText(pending.conversation().id().agentName() + " in "
                + Visible.line(pending.conversation().project().name(), 60));
        set(
                subagent,
                pending.request().subagent() == null
                        ? ""
                        : "subagent: " + pending.request().subagent());
        conversation.setText(pending.conversation().label());
        tool.setText(Visible.line(pending.call().name(), 200));
        folder.setText(Visible.line(pending.request().cwd().toString(), 4096));
        String description = pending.call().command() == null
                ? ""
                : pending.call().input().path("description").stringValue("");
        set(said, description.isBlank() ? "" : "The agent says: " + Visible.line(description, 200));
        callouts.getChildren()
                .setAll(card.callouts().stream()
                        .limit(MAX_CALLOUTS)
                        .map(CardController::callout)
                        .toList());
        code.listingProperty().set(card.listing());
        body.setVvalue(0);
        showTimeLeft();
        clock.play();
    }

    private void showAnswers() {
        Card card = model.card.get();
        if (card == null) {
            return;
        }
        answers.pseudoClassStateChanged(PseudoClass.getPseudoClass("guarded"), !model.armed.get());
        for (AnswerButton button : buttons) {
            boolean closed = model.obstacle(button.choice()).isPresent();
            button.pseudoClassStateChanged(PseudoClass.getPseudoClass("closed"), closed);
            button.setDisable(closed || !model.armed.get());
        }
        Nodes.show(confirm, model.needsConfirmation());
        List<Entry> entries = model.entries();
        stored.setText(entries.stream()
                .map(entry -> Visible.line(EntryText.of(entry), MAX_KEY))
                .collect(joining("; ")));
        storedJson.setText(entries.stream()
                .map(entry -> Visible.line(Json.compact(EntryJson.write(entry)), MAX_KEY))
                .collect(joining(" ")));
        Choice choice = requireNonNullElse(pointedAt.get(), Choice.SESSION);
        lifetime.setText(model.obstacle(choice)
                .map(why -> Visible.line(why, 300))
                .orElseGet(() -> Lifetimes.of(choice, card.pending(), durable)));
    }

    private void showTimeLeft() {
        Card card = model.card.get();
        if (card != null) {
            Duration left = Duration.between(Instant.now(), card.pending().deadline());
            timeLeft.setText(Lifetimes.timeLeft(left));
            timeLeft.pseudoClassStateChanged(PseudoClass.getPseudoClass("urgent"), left.toSeconds() < 60);
        }
    }

    private static Node callout(Callout callout) {
        boolean caution = callout.level() == Callout.Level.CAUTION;
        HBox row = Nodes.row(
                6,
                Nodes.icon(caution ? Feather.ALERT_TRIANGLE : Feather.INFO),
                Nodes.tag(Visible.line(callout.label(), 40), Styles.TEXT_BOLD),
                Nodes.stretched(Nodes.label(Visible.line(callout.detail(), 300), "mono")));
        row.getStyleClass().addAll("callout", caution ? "caution" : "note");
        return row;
    }

    private static void set(Label label, String text) {
        label.setText(text);
        Nodes.show(label, !text.isEmpty());
    }
}

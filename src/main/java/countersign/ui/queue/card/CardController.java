package countersign.ui.queue.card;

import static java.util.stream.Collectors.joining;

import atlantafx.base.theme.Styles;
import countersign.gate.Choice;
import countersign.gate.Conversation;
import countersign.gate.Pending;
import countersign.gate.Request;
import countersign.policy.PartCover;
import countersign.text.Visible;
import countersign.text.Words;
import countersign.ui.code.CodeView;
import countersign.ui.code.Listing;
import countersign.ui.common.Nodes;
import countersign.ui.common.Poll;
import countersign.ui.common.Shortcut;
import countersign.ui.reading.Reading;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.beans.value.ObservableValue;
import javafx.css.PseudoClass;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.Label;
import javafx.scene.control.TextArea;
import javafx.scene.control.ToggleButton;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** Binds the upper part of the card: who asks, and what would run. */
public final class CardController {
    private static final int MAX_PARTS = 8;
    private static final double SHARE_OF_TITLE = 0.4;

    private final CardViewModel model;
    private final ObservableValue<Boolean> shown;

    @FXML
    private Region root;

    @FXML
    private Label agent;

    @FXML
    private Label subagent;

    @FXML
    private Label conversation;

    @FXML
    private Label prompt;

    @FXML
    private Label workplace;

    @FXML
    private HBox about;

    @FXML
    private Label clock;

    @FXML
    private Label tool;

    @FXML
    private Label folder;

    @FXML
    private ToggleButton editCommand;

    @FXML
    private Button handBack;

    @FXML
    private Label escalated;

    @FXML
    private CalloutPane callouts;

    @FXML
    private Label summary;

    @FXML
    private CodeView code;

    @FXML
    private TextArea editor;

    @FXML
    private FlowPane parts;

    @FXML
    private Label said;

    /** {@code shown} is whether the Queue is in view. */
    public CardController(CardViewModel model, ObservableValue<Boolean> shown) {
        this.model = model;
        this.shown = shown;
    }

    @FXML
    void initialize() {
        Nodes.showText(escalated, Nodes.textOf(model.preview, preview -> Visible.line(preview.escalated(), 400)));
        editCommand.selectedProperty().bindBidirectional(model.editing);
        editor.textProperty().bindBidirectional(model.command);
        Nodes.showWhen(editor, model.editing);
        Nodes.showWhen(code, model.editing.not());
        Nodes.showWhen(parts, model.editing.not().and(Bindings.isNotEmpty(parts.getChildren())));
        model.editing.subscribe(this::showCallouts);
        model.editing.subscribe((_, editing) -> {
            if (editing) {
                editor.requestFocus();
                editor.end();
            }
        });
        handBack.disableProperty().bind(model.armed.not());
        handBack.setOnAction(_ -> model.click(Choice.HAND_BACK));
        // The title gives way to the prompt, which says why the call comes now.
        conversation
                .maxWidthProperty()
                .bind(Bindings.when(prompt.visibleProperty())
                        .then(about.widthProperty().multiply(SHARE_OF_TITLE))
                        .otherwise(Double.MAX_VALUE));

        List.of(workplace, subagent, conversation, prompt, summary).forEach(Nodes::tipWhenCut);
        // A card that is too tall for its window loses its top, never its answers.
        Nodes.clip(root);
        Nodes.letTabLeave(editor);
        var ticks = new Poll(root, Duration.ofSeconds(1), this::tick);
        model.card.subscribe(card -> ticks.setRunning(card != null && shown.getValue()));
        shown.subscribe((_, inView) -> {
            ticks.setRunning(inView && model.card.get() != null);
            if (inView) {
                tick();
            }
        });
        model.card.subscribe(this::showCard);
        model.preview.subscribe(this::showParts);
    }

    public boolean press(KeyEvent key) {
        return Shortcut.run(
                key,
                Map.of(
                        Shortcut.EDIT_COMMAND,
                        () -> fire(editCommand),
                        Shortcut.HAND_BACK,
                        () -> fire(handBack),
                        Shortcut.READ_CALL,
                        code::requestFocus));
    }

    private void tick() {
        showClock();
        model.lookAtDisk();
    }

    private static void fire(ButtonBase button) {
        if (button.isVisible()) {
            button.fire();
        }
    }

    private void showCard(@Nullable Card card) {
        root.setVisible(card != null);
        code.listingProperty().set(card == null ? Listing.EMPTY : card.reading().listing());
        if (card == null) {
            return;
        }
        set(workplace, card.workplace().line());
        if (card.isBatch()) {
            showBatch(card.calls());
        } else {
            showCall(card.first());
        }
        Nodes.show(editCommand, card.isEditable());
        Nodes.show(
                handBack, card.calls().stream().allMatch(call -> call.request().has(Request.Trait.HAND_BACK)));
        showCallouts();
        showClock();
    }

    private void showCall(Pending pending) {
        agent.setText(pending.conversation().id().agentName() + " in "
                + Visible.line(pending.conversation().project().name(), 60));
        set(
                subagent,
                pending.request().subagent() == null
                        ? ""
                        : "subagent: " + pending.request().subagent());
        conversation.setText(pending.conversation().label());
        tool.setText(Visible.line(pending.call().name(), 200));
        folder.setText("in " + Visible.line(pending.request().cwd().toString(), 4096));
        String description = pending.call().command() == null
                ? ""
                : pending.call().input().path("description").stringValue("");
        set(said, description.isBlank() ? "" : "The agent says: " + Visible.line(description, 200));
    }

    private void showBatch(List<Pending> calls) {
        agent.setText(Words.count(calls.size(), "call") + " selected");
        conversation.setText("From "
                + Words.count(
                        calls.stream().map(Pending::conversation).distinct().count(), "conversation")
                + ". Your answer goes to each.");
        tool.setText(Visible.line(
                calls.stream().map(call -> call.call().name()).distinct().collect(joining(", ")), 200));
        folder.setText("");
        set(subagent, "");
        set(said, "");
    }

    /** New parts before covered ones when there is not room for all. */
    private void showParts(@Nullable AnswerPreview preview) {
        List<PartCover> all = preview == null || preview.parts().size() < 2 ? List.of() : preview.parts();
        String command = preview == null
                ? ""
                : preview.draft().card().first().subject().script().text();
        Stream<PartCover> ordered =
                all.size() > MAX_PARTS ? all.stream().sorted(Comparator.comparing(PartCover::isCovered)) : all.stream();
        if (all.stream().noneMatch(PartCover::isCovered) && !all.isEmpty()) {
            parts.getChildren().setAll(Nodes.label("None of its " + all.size() + " parts is covered yet.", "caption"));
            return;
        }
        parts.getChildren()
                .setAll(ordered.limit(MAX_PARTS)
                        .map(part -> part(part, command))
                        .toList());
        if (all.size() > MAX_PARTS) {
            long fresh = all.stream().filter(part -> !part.isCovered()).count();
            parts.getChildren()
                    .add(Nodes.label("… " + Words.count(all.size(), "part") + " in all, " + fresh + " new", "caption"));
        }
    }

    private Node part(PartCover cover, String command) {
        String state = cover.isCovered() ? "covered" : "new";
        Label chip =
                Nodes.label(state + ": " + Visible.line(cover.part().span().of(command), 32), "chip", "part", state);
        chip.setGraphic(
                cover.isCovered()
                        ? Nodes.icon(Feather.CHECK, Styles.SUCCESS)
                        : Nodes.icon(Feather.PLUS, Styles.ACCENT));
        chip.setOnMouseClicked(_ -> code.reveal(cover.part().span().start()));
        if (cover.rule() != null || cover.obstacle() != null) {
            Nodes.tip(
                    chip,
                    cover.rule() != null
                            ? Visible.line(cover.rule().text(), 200)
                            : "Only an exact grant can cover it: " + cover.obstacle());
        }
        return chip;
    }

    /** An agent may take a prompt while an earlier call of its own still waits. */
    private void showPrompt(Card card) {
        Conversation asking = card.first().conversation();
        String latest = card.isBatch() ? null : asking.prompt();
        set(prompt, latest == null || latest.equals(asking.title()) ? "" : "Latest: " + Visible.line(latest, 200));
    }

    private void showClock() {
        Card card = model.card.get();
        if (card != null) {
            showPrompt(card);
            Instant now = Instant.now();
            clock.setText(Lifetimes.clock(card.calls(), now));
            clock.pseudoClassStateChanged(PseudoClass.getPseudoClass("urgent"), Lifetimes.isUrgent(card.calls(), now));
        }
    }

    /** They describe the command as it came, not as it is being edited. */
    private void showCallouts() {
        Card card = model.card.get();
        Reading reading = card == null || model.editing.get() ? null : card.reading();
        callouts.show(reading == null ? List.of() : reading.callouts(), code::reveal);
        set(summary, reading == null ? "" : reading.summary());
    }

    private static void set(Label label, String text) {
        label.setText(text);
        Nodes.show(label, !text.isEmpty());
    }
}

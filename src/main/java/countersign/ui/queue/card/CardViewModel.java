package countersign.ui.queue.card;

import static java.util.Objects.requireNonNull;

import countersign.gate.Choice;
import countersign.gate.Gate;
import countersign.gate.Notices;
import countersign.gate.Pending;
import countersign.gate.Rules;
import countersign.grant.Side;
import countersign.ui.common.Loader;
import countersign.ui.common.Tasks;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import org.jspecify.annotations.Nullable;

/** The card on show, the person's choices on it, and the guards between a key press and a grant. */
public final class CardViewModel {
    /** A press this soon after a card appeared was meant for the one before. */
    static final Duration GUARD = Duration.ofMillis(400);

    /** The systems let a double click take up to 900 ms. Its second half would land on the next card. */
    static final Duration DOUBLE_CLICK = Duration.ofSeconds(1);

    private enum Sent {
        TAKEN,
        TOO_LATE,
        OUT_OF_DATE
    }

    public final ObjectProperty<@Nullable Card> card = new SimpleObjectProperty<>();
    final ObjectProperty<@Nullable AnswerPreview> preview = new SimpleObjectProperty<>();
    public final ObjectProperty<Width> width = new SimpleObjectProperty<>(Width.EXACT);

    /** A width that the person asked for and the card does not offer. No other stands in for it until they choose one. */
    final ObjectProperty<@Nullable Width> missed = new SimpleObjectProperty<>();

    public final ObservableList<String> patterns = FXCollections.observableArrayList();
    final BooleanProperty refusePrefix = new SimpleBooleanProperty();
    final BooleanProperty everywhere = new SimpleBooleanProperty();
    public final BooleanProperty confirmed = new SimpleBooleanProperty();
    public final StringProperty reason = new SimpleStringProperty("");
    final BooleanProperty editing = new SimpleBooleanProperty();
    final StringProperty command = new SimpleStringProperty("");
    final BooleanProperty armed = new SimpleBooleanProperty();

    private final Gate gate;
    private final Rules rules;
    private final Receipts receipts;
    private final Notices notices;
    private final Tasks tasks;
    private final BiConsumer<Duration, Runnable> timer;
    private final Loader<Card> cards;
    private final Loader<AnswerPreview> previews;
    private List<Pending> wanted = List.of();
    private int showings;
    private boolean seen;
    private boolean justClicked;

    /** The latest look at the card's files, which reads as the card does. */
    private @Nullable DiskView looked;

    private Loader<DiskView> looks;

    /** {@code timer} runs an action on the window's thread after a delay. */
    public CardViewModel(
            Gate gate,
            Rules rules,
            Receipts receipts,
            Notices notices,
            Tasks tasks,
            BiConsumer<Duration, Runnable> timer) {
        this.gate = gate;
        this.rules = rules;
        this.receipts = receipts;
        this.notices = notices;
        this.tasks = tasks;
        this.timer = timer;
        this.cards = tasks.loader(this::present);
        this.looks = tasks.loader(this::catchUp);
        this.previews = tasks.loader(fresh -> {
            if (isShowing(fresh.draft().card().calls())) {
                preview.set(fresh);
            }
        });
        List.of(width, refusePrefix, everywhere, editing, command)
                .forEach(choice -> choice.addListener((_, _, _) -> reconsider()));
        patterns.subscribe(this::reconsider);
    }

    public void show(List<Pending> calls) {
        if (calls.equals(wanted)) {
            refresh();
            return;
        }
        wanted = calls;
        disarm();
        if (calls.isEmpty()) {
            looked = null;
            card.set(null);
            preview.set(null);
        } else {
            cards.loadSoon(() -> Card.of(rules, calls));
        }
    }

    /** The card has just come into view, so the guard starts over. */
    public void guard() {
        disarm();
        int showing = showings;
        if (isShowing(wanted)) {
            timer.accept(GUARD, () -> {
                seen |= showing == showings;
                arm();
            });
        }
    }

    /** Brings the card up to date if a file that it shows has changed. */
    void lookAtDisk() {
        DiskView last = looked;
        if (last != null && !last.files().isEmpty()) {
            looks.load(last::now);
        }
    }

    public void choose(Width chosen) {
        Card shown = card.get();
        if (shown != null) {
            missed.set(shown.offers(chosen) ? null : chosen);
            width.set(shown.offers(chosen) ? chosen : Width.EXACT);
        }
    }

    Optional<Draft> draft() {
        return Optional.ofNullable(card.get())
                .map(shown -> new Draft(
                        shown,
                        width.get(),
                        List.copyOf(patterns),
                        refusePrefix.get(),
                        everywhere.get(),
                        reason.get(),
                        editing.get()
                                        && !command.get()
                                                .equals(shown.first().call().command())
                                ? command.get()
                                : null));
    }

    boolean needsConfirmation() {
        return draft().filter(Draft::runsAnything).isPresent();
    }

    /** Why the choice is not open. This may lag behind the typing; the gate checks again. */
    Optional<String> obstacle(Choice choice) {
        Width closed = missed.get();
        Card shown = card.get();
        if (closed != null
                && shown != null
                && choice.keptIn() != null
                && !(choice.side() == Side.DENY && refusePrefix.get())) {
            return Optional.of(closed.label() + " is " + shown.key(closed) + ". To store an answer, choose "
                    + Width.EXACT.key().after(Width.EXACT.label()) + ".");
        }
        return Optional.ofNullable(preview.get())
                .map(known -> known.obstacles().get(choice))
                .or(() -> needsConfirmation()
                                && !confirmed.get()
                                && choice.side() == Side.ALLOW
                                && choice.keptIn() != null
                        ? Optional.of("Confirm first that practically anything may run.")
                        : Optional.empty());
    }

    /** An answer given with the pointer. */
    void click(Choice choice) {
        if (isOpen(choice)) {
            answer(choice);
            justClicked = true;
            timer.accept(DOUBLE_CLICK, () -> {
                justClicked = false;
                arm();
            });
        }
    }

    public void answer(Choice choice) {
        if (isOpen(choice)) {
            draft().ifPresent(draft -> {
                disarm();
                tasks.write(() -> send(draft, choice), this::answered, cause -> {
                    notices.report(cause);
                    guard();
                    refresh();
                });
            });
        }
    }

    private boolean isOpen(Choice choice) {
        return armed.get() && obstacle(choice).isEmpty();
    }

    private Sent send(Draft draft, Choice choice) {
        DiskView shown = draft.card().view();
        if (choice.side() == Side.ALLOW && !shown.readsAs(shown.now())) {
            return Sent.OUT_OF_DATE;
        }
        return receipts.send(draft, choice) ? Sent.TAKEN : Sent.TOO_LATE;
    }

    private void answered(Sent sent) {
        switch (sent) {
            case TAKEN -> {}
            case TOO_LATE ->
                notices.report("That call had already ended, so your answer was not used and nothing was stored.");
            case OUT_OF_DATE -> {
                notices.report(
                        "A file changed just before you answered, so your answer was not used. Read the diff again.");
                guard();
                lookAtDisk();
            }
        }
    }

    /** The person's choices stay, but the guard starts over as for a new card. */
    private void catchUp(DiskView fresh) {
        Card shown = card.get();
        if (shown == null || !shown.calls().equals(fresh.calls())) {
            return;
        }
        looked = fresh;
        if (!shown.view().readsAs(fresh)) {
            card.set(shown.with(fresh));
            guard();
            reconsider();
        }
    }

    /** A confirmation is for what was on the card when it was given. */
    private void reconsider() {
        confirmed.set(false);
        refresh();
    }

    private void refresh() {
        draft().filter(_ -> isShowing(wanted))
                .ifPresent(draft -> previews.loadSoon(() -> AnswerPreview.of(gate.offers(), rules, draft)));
    }

    private void present(Card loaded) {
        if (!loaded.calls().equals(wanted)) {
            return;
        }
        card.set(null);
        preview.set(null);
        missed.set(null);
        width.set(Width.EXACT);
        patterns.setAll(
                loaded.similar().entries().stream().map(Draft::patternOf).toList());
        refusePrefix.set(false);
        everywhere.set(false);
        reason.set("");
        editing.set(false);
        command.set(loaded.isEditable() ? requireNonNull(loaded.first().call().command()) : "");
        looked = loaded.view();
        // One for each card, so that a stalled drive under an earlier card does not keep this one out of date.
        looks = tasks.loader(this::catchUp);
        card.set(loaded);
        guard();
        reconsider();
    }

    private boolean isShowing(List<Pending> calls) {
        Card shown = card.get();
        return shown != null && shown.calls().equals(calls);
    }

    private void disarm() {
        showings++;
        seen = false;
        arm();
    }

    private void arm() {
        armed.set(seen && !justClicked);
    }
}

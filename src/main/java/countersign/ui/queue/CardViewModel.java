package countersign.ui.queue;

import countersign.gate.Answer;
import countersign.gate.Choice;
import countersign.gate.Console;
import countersign.gate.Pending;
import countersign.grant.Entry;
import countersign.grant.Side;
import countersign.ui.common.Loader;
import countersign.ui.common.Tasks;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.jspecify.annotations.Nullable;

/** The card on show, the person's choices on it, and the guards between a key press and a grant. */
final class CardViewModel {
    /** A press this soon after a card appeared was meant for the one before. */
    static final Duration GUARD = Duration.ofMillis(400);

    private record Loaded(Card card, Prospects prospects) {}

    final ObjectProperty<@Nullable Card> card = new SimpleObjectProperty<>();
    final ObjectProperty<@Nullable Prospects> prospects = new SimpleObjectProperty<>();
    final ObjectProperty<Width> width = new SimpleObjectProperty<>(Width.EXACT);
    final BooleanProperty confirmed = new SimpleBooleanProperty();
    final StringProperty reason = new SimpleStringProperty("");
    final BooleanProperty armed = new SimpleBooleanProperty();

    private final Console console;
    private final Tasks tasks;
    private final BiConsumer<Duration, Runnable> timer;
    private final Loader<Loaded> cards;
    private final Loader<Prospects> outlook;
    private @Nullable Pending wanted;
    private int showings;

    /** {@code timer} runs an action on the window's thread after a delay. */
    CardViewModel(Console console, Tasks tasks, BiConsumer<Duration, Runnable> timer) {
        this.console = console;
        this.tasks = tasks;
        this.timer = timer;
        this.cards = tasks.loader(this::present);
        this.outlook = tasks.loader(fresh -> {
            if (isShowing(fresh.pending())) {
                prospects.set(fresh);
            }
        });
        width.subscribe(() -> confirmed.set(false));
    }

    void show(@Nullable Pending pending) {
        if (Objects.equals(pending, wanted)) {
            refresh();
            return;
        }
        wanted = pending;
        disarm();
        if (pending == null) {
            card.set(null);
            prospects.set(null);
            return;
        }
        cards.load(() -> {
            Card loaded = Card.of(pending);
            return new Loaded(loaded, Prospects.of(console, pending, loaded.entries()));
        });
    }

    /** The card has just come into view, so the guard starts over. */
    void guard() {
        disarm();
        int showing = showings;
        if (isShowing(wanted)) {
            timer.accept(GUARD, () -> armed.set(armed.get() || showing == showings));
        }
    }

    /** Whether the chosen width lets the agent run anything at all. */
    boolean needsConfirmation() {
        Card shown = card.get();
        return shown != null
                && width.get() == Width.TOOL
                && shown.pending().call().command() != null;
    }

    List<Entry> entries() {
        return prospect().map(Prospects.Prospect::entries).orElse(List.of());
    }

    /** Why the choice is not open on this card at this width. */
    Optional<String> obstacle(Choice choice) {
        return prospect()
                .map(prospect -> prospect.obstacles().get(choice))
                .or(() -> needsConfirmation()
                                && !confirmed.get()
                                && choice.side() == Side.ALLOW
                                && choice.keptIn() != null
                        ? Optional.of("Confirm first that any command may run.")
                        : Optional.empty());
    }

    void answer(Choice choice) {
        Card shown = card.get();
        if (shown == null || !armed.get() || obstacle(choice).isPresent()) {
            return;
        }
        disarm();
        var answer = new Answer(choice, entries(), reason.get(), null);
        tasks.write(
                () -> console.gate().answer(shown.pending(), answer),
                taken -> {
                    if (!taken) {
                        console.notices()
                                .problem(
                                        "That call had already ended, so your answer was not used and nothing was stored.");
                    }
                },
                cause -> {
                    console.notices().problem(cause);
                    guard();
                    refresh();
                });
    }

    private Optional<Prospects.Prospect> prospect() {
        return Optional.ofNullable(prospects.get()).map(all -> all.at(width.get()));
    }

    private void refresh() {
        Card shown = card.get();
        if (shown != null && isShowing(wanted)) {
            outlook.load(() -> Prospects.of(console, shown.pending(), shown.entries()));
        }
    }

    private void present(Loaded loaded) {
        if (!loaded.card().pending().equals(wanted)) {
            return;
        }
        width.set(Width.EXACT);
        confirmed.set(false);
        reason.set("");
        card.set(loaded.card());
        prospects.set(loaded.prospects());
        guard();
        refresh();
    }

    private boolean isShowing(@Nullable Pending pending) {
        Card shown = card.get();
        return shown != null && shown.pending().equals(pending);
    }

    private void disarm() {
        showings++;
        armed.set(false);
    }
}

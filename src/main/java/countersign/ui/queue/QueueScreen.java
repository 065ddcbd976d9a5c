package countersign.ui.queue;

import countersign.editor.Snapshots;
import countersign.editor.Trials;
import countersign.gate.Console;
import countersign.gate.Pending;
import countersign.history.calls.GrantRecords;
import countersign.ui.common.Fxml;
import countersign.ui.common.Navigator;
import countersign.ui.common.Screen;
import countersign.ui.common.Tasks;
import countersign.ui.queue.board.BoardPane;
import countersign.ui.queue.board.BoardWords;
import countersign.ui.queue.card.AnswersController;
import countersign.ui.queue.card.CardController;
import countersign.ui.queue.card.CardViewModel;
import countersign.ui.queue.card.Receipts;
import countersign.ui.queue.card.ReceiptsController;
import java.time.Duration;
import java.util.List;
import javafx.beans.binding.Bindings;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Parent;
import javafx.scene.Scene;
import javafx.scene.control.SplitPane;
import javafx.scene.input.KeyEvent;
import javafx.stage.Window;

/** Puts the Queue screen together. */
public final class QueueScreen implements Screen {
    private static final Duration CARD_DELAY = Duration.ofMillis(500);

    private final CardViewModel card;
    private final QueueViewModel queue;
    private final CardController cardController;
    private final AnswersController answersController;
    private final InForceController inForceController;
    private final ReceiptsController receiptsController;
    private final QueueController queueController;
    private final BoardPane board;
    private final ObservableValue<Number> stripHeight;
    private final Parent root;
    private final BooleanProperty shown = new SimpleBooleanProperty();
    private boolean cardLoaded;

    public QueueScreen(Console console, Tasks tasks, Navigator navigator, BooleanProperty compact) {
        var receipts = new Receipts(console.gate(), console.rules(), console.waiting(), tasks);
        receiptsController = new ReceiptsController(receipts, new Expiries(console.waiting(), tasks), navigator);
        card = new CardViewModel(console.gate(), console.rules(), receipts, console.notices(), tasks, Tasks::after);
        queue = new QueueViewModel(
                console.waiting(),
                console.gate(),
                console.levels(),
                new Snapshots(console.rules(), console.conversations(), console.database()),
                new Trials(console.rules().policy(), new GrantRecords(console.database())),
                console.notices(),
                tasks,
                card);
        cardController = new CardController(card, shown);
        answersController = new AnswersController(card, console.database().durable());
        inForceController = new InForceController(queue);
        var noCard = Bindings.isEmpty(queue.rows);
        board = new BoardPane(console.board(), noCard, compact, navigator::showConversation);
        queueController = new QueueController(
                queue, new Glances(console.rules().policy(), tasks), board, () -> compact.set(true));
        var split = (SplitPane) Fxml.load("queue", queueController);
        // The card and the lists are most of this screen, and the window need not wait for them while no call does.
        queue.rows.subscribe(this::loadCard);
        Tasks.after(CARD_DELAY, this::loadCard);
        var waiting = Bindings.createStringBinding(
                () -> BoardWords.line(queue.rows.size(), board.rows()), queue.rows, board.rows());
        ObservableValue<Number> lines = board.stripHeight();
        // Above the board are the bar, and perhaps a banner and the receipt of the last answer.
        stripHeight = Bindings.createDoubleBinding(
                () -> noCard.get()
                        ? board.getLocalToSceneTransform().getTy()
                                + lines.getValue().doubleValue()
                        : 0,
                noCard,
                lines,
                board.localToSceneTransformProperty());
        root = new CompactQueue(split, waiting, compact).root();
        compact.subscribe((_, _) -> {
            queueController.boardAsked.set(false);
            guard();
        });
        queueController.boardAsked.subscribe((_, _) -> guard());
        console.board().watch(tasks.coalesced(() -> {
            if (shown.get()) {
                board.refresh();
            }
        }));
        // A window that has just gained the focus may be getting keys that were meant for another.
        root.sceneProperty()
                .flatMap(Scene::windowProperty)
                .flatMap(Window::focusedProperty)
                .subscribe(now -> {
                    if (Boolean.TRUE.equals(now)) {
                        guard();
                    }
                });
        console.watch(tasks.coalesced(() -> {
            if (shown.get()) {
                queue.refresh();
            }
        }));
    }

    /** Goes to the first of these calls that still waits. */
    public void select(List<Pending> calls) {
        queue.refresh();
        calls.stream()
                .filter(call ->
                        queue.rows.stream().anyMatch(row -> row.pending().equals(call)))
                .findFirst()
                .ifPresent(call -> queue.select(List.of(call)));
    }

    /** The height that a compact window needs while no card waits; 0 while one does. */
    public ObservableValue<Number> stripHeight() {
        return stripHeight;
    }

    /** The card ignores answers for a moment, as a new one does. */
    public void guard() {
        card.guard();
    }

    @Override
    public Parent root() {
        return root;
    }

    @Override
    public void setShown(boolean nowShown) {
        shown.set(nowShown);
        queueController.boardAsked.set(false);
        board.setShown(nowShown);
        if (nowShown) {
            queueController.focus();
            card.guard();
            queue.refresh();
        }
    }

    @Override
    public boolean press(KeyEvent key) {
        return queueController.press(key)
                || (cardLoaded && (inForceController.press(key) || receiptsController.press(key)))
                || (card.card.get() != null
                        && !board.isVisible()
                        && (answersController.press(key) || cardController.press(key)));
    }

    private void loadCard() {
        if (!cardLoaded) {
            cardLoaded = true;
            queueController.place(
                    Fxml.load("receipts", receiptsController),
                    Fxml.load("card", cardController, answersController),
                    Fxml.load("in-force", inForceController));
            if (shown.get()) {
                queueController.focus();
            }
        }
    }
}

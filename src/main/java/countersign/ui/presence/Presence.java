package countersign.ui.presence;

import countersign.gate.Pending;
import countersign.gate.WaitingCalls;
import countersign.gate.board.Board;
import countersign.project.config.ConfigFile;
import countersign.project.config.WindowSettings;
import countersign.ui.bus.SessionBus;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import javafx.application.Platform;
import javafx.stage.Stage;

/** Tells the person of waiting calls while they look elsewhere. It acts only when the console reports a change. */
public final class Presence {
    /** At login, the tray may start after the console. This also ends the wait for a bus that hangs. */
    private static final Duration LATE_TRAY_DELAY = Duration.ofSeconds(15);

    private final WaitingCalls waiting;
    private final Board board;
    private final ConfigFile config;
    private final Stage stage;
    private final Consumer<List<Pending>> raiseCard;
    private final Tray tray;
    private final Notifier notifier;
    private final Executor worker;
    private final AtomicBoolean countDue = new AtomicBoolean();
    private volatile boolean focused;

    /** {@code raise} is for any thread, and {@code raiseCard} for the window's. {@code worker} is one thread. */
    public Presence(
            WaitingCalls waiting,
            Board board,
            ConfigFile config,
            Runnable raise,
            Consumer<List<Pending>> raiseCard,
            Stage stage,
            Executor worker) {
        this.worker = worker;
        this.waiting = waiting;
        this.board = board;
        this.config = config;
        this.stage = stage;
        this.raiseCard = raiseCard;
        this.tray = new Tray(raise, () -> Platform.runLater(() -> Quitting.request(stage)), this::after);
        this.notifier = new Notifier(tray, worker);
    }

    /** {@code watch} takes what to run when the waiting calls change. */
    public void start(Consumer<Runnable> watch, CompletableFuture<Optional<SessionBus>> bus) {
        stage.focusedProperty().subscribe(now -> focused = now);
        var announcer = new Announcer<>(waiting::list, Pending::id, () -> focused, this::after, this::announce);
        watch.accept(announcer::changed);
        announcer.changed();
        var news = new BoardNews();
        var ofBoard = new Announcer<>(
                () -> news.among(board.rows(), config.get().window()),
                BoardNews::identity,
                () -> focused,
                this::after,
                rows -> tell(BoardNews.of(rows), List.of()));
        board.watch(ofBoard::changed);
        ofBoard.changed();
        board.watch(this::recount);
        watch.accept(this::recount);
        recount();
        var _ = bus.thenAcceptAsync(found -> found.ifPresentOrElse(this::join, tray::fallBack), worker);
        after(LATE_TRAY_DELAY, tray::fallBack);
    }

    private void join(SessionBus bus) {
        tray.join(bus);
        notifier.join(bus);
    }

    private void recount() {
        if (!countDue.getAndSet(true)) {
            worker.execute(() -> {
                countDue.set(false);
                tray.count(waiting.count() + board.inTerminals());
            });
        }
    }

    private void announce(List<Pending> calls) {
        tell(Notification.of(calls), calls);
    }

    /** A click raises the Queue, at the card of one of {@code calls}. */
    private void tell(Notification notification, List<Pending> calls) {
        WindowSettings settings = config.get().window();
        if (settings.notifications()) {
            notifier.show(notification, () -> Platform.runLater(() -> raiseCard.accept(calls)));
        }
        if (settings.sound()) {
            notifier.chime();
        }
    }

    private void after(Duration delay, Runnable action) {
        CompletableFuture.delayedExecutor(delay.toMillis(), TimeUnit.MILLISECONDS, worker)
                .execute(action);
    }
}

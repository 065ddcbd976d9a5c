package countersign.ui.presence;

import countersign.gate.Pending;
import countersign.gate.WaitingCalls;
import countersign.project.ConfigFile;
import countersign.project.WindowSettings;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import javafx.application.Platform;
import javafx.stage.Stage;

/** Tells the person of waiting calls while they look elsewhere. It acts only when the console reports a change. */
public final class Presence {
    /** AWT is slow to load, and the window comes first. */
    private static final Duration TRAY_DELAY = Duration.ofSeconds(1);

    /** At login, the tray may start after the console. */
    private static final Duration LATE_TRAY_DELAY = Duration.ofSeconds(15);

    private final WaitingCalls waiting;
    private final ConfigFile config;
    private final Stage stage;
    private final Tray tray;
    private final Notifier notifier;
    private final Executor worker = Executors.newSingleThreadExecutor(
            Thread.ofPlatform().name("presence").daemon().factory());
    private final AtomicBoolean countDue = new AtomicBoolean();
    private volatile boolean focused;

    public Presence(WaitingCalls waiting, ConfigFile config, Runnable raise, Stage stage) {
        this.waiting = waiting;
        this.config = config;
        this.stage = stage;
        this.tray = new Tray(raise, () -> Platform.runLater(() -> Quitting.request(stage)));
        this.notifier = new Notifier(tray);
    }

    /** {@code watch} takes what to run when the waiting calls change. */
    public void start(Consumer<Runnable> watch) {
        stage.focusedProperty().subscribe(now -> focused = now);
        var announcer = new Announcer(waiting::list, () -> focused, this::after, this::announce);
        watch.accept(announcer::changed);
        announcer.changed();
        after(TRAY_DELAY, () -> {
            tray.install();
            watch.accept(this::recount);
            recount();
        });
        after(LATE_TRAY_DELAY, tray::install);
    }

    private void recount() {
        if (!countDue.getAndSet(true)) {
            worker.execute(() -> {
                countDue.set(false);
                tray.count(waiting.count());
            });
        }
    }

    private void announce(List<Pending> calls) {
        WindowSettings settings = config.get().window();
        if (settings.notifications()) {
            notifier.show(Notification.of(calls));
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

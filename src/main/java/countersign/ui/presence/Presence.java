package countersign.ui.presence;

import countersign.gate.Console;
import countersign.gate.Pending;
import countersign.project.WindowSettings;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import javafx.application.Platform;
import javafx.stage.Stage;

/** Tells the person of waiting calls while they look elsewhere. It acts only when the console reports a change. */
public final class Presence {
    /** AWT is slow to load, and the window comes first. */
    private static final Duration TRAY_DELAY = Duration.ofSeconds(1);

    /** At login, the tray may start after the console. */
    private static final Duration LATE_TRAY_DELAY = Duration.ofSeconds(15);

    private final Console console;
    private final Stage stage;
    private final Tray tray;
    private final Notifier notifier;
    private final Executor worker = Executors.newSingleThreadExecutor(
            Thread.ofPlatform().name("presence").daemon().factory());
    private final AtomicBoolean countDue = new AtomicBoolean();
    private volatile boolean focused;

    public Presence(Console console, Stage stage) {
        this.console = console;
        this.stage = stage;
        this.tray = new Tray(console::raise, () -> Platform.runLater(() -> Quitting.request(stage)));
        this.notifier = new Notifier(tray);
    }

    public void start() {
        stage.focusedProperty().subscribe(now -> focused = now);
        var announcer = new Announcer(console.waiting()::list, () -> focused, this::after, this::announce);
        console.watch(announcer::changed);
        announcer.changed();
        after(TRAY_DELAY, () -> {
            tray.install();
            console.watch(this::recount);
            recount();
        });
        after(LATE_TRAY_DELAY, tray::install);
    }

    private void recount() {
        if (!countDue.getAndSet(true)) {
            worker.execute(() -> {
                countDue.set(false);
                tray.count(console.waiting().count());
            });
        }
    }

    private void announce(List<Pending> calls) {
        WindowSettings settings = console.rules().config().window();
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

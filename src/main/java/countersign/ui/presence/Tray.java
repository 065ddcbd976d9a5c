package countersign.ui.presence;

import countersign.ui.bus.SessionBus;
import countersign.ui.bus.TrayItem;
import countersign.ui.bus.TrayMenu;
import java.time.Duration;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** One tray icon: on the session bus while a panel shows it there, else through AWT. For the timer's thread. */
final class Tray {
    /** AWT is slow to load, and a panel that restarts is soon back. */
    private static final Duration AWT_DELAY = Duration.ofSeconds(1);

    private final Runnable open;
    private final List<TrayMenu.Entry> menu;
    private final BiConsumer<Duration, Runnable> timer;
    private final AwtTray awt;
    private @Nullable TrayItem item;
    private boolean onBus;
    private int shown;

    Tray(Runnable open, Runnable quit, BiConsumer<Duration, Runnable> timer) {
        this.open = open;
        this.menu = List.of(new TrayMenu.Entry("Open Countersign", open), new TrayMenu.Entry("Quit", quit));
        this.timer = timer;
        this.awt = new AwtTray(open, menu, look());
    }

    void join(SessionBus bus) {
        item = new TrayItem(bus, look(), open, hosted -> timer.accept(Duration.ZERO, () -> setOnBus(hosted)));
        item.install(menu);
    }

    /** Soon looks for a tray that AWT can use, unless the icon is on the bus by then. */
    void fallBack() {
        timer.accept(AWT_DELAY, () -> {
            if (!onBus) {
                awt.install();
            }
        });
    }

    /** Looks for a tray again whenever calls begin to wait. */
    void count(int waiting) {
        if (waiting != shown) {
            if (shown == 0) {
                fallBack();
            }
            shown = waiting;
            awt.show(look());
            if (item != null) {
                item.show(look());
            }
        }
    }

    /** Only AWT's icon can do this. */
    void show(Notification notification) {
        awt.show(notification);
    }

    private void setOnBus(boolean hosted) {
        onBus = hosted;
        if (hosted) {
            awt.remove();
        } else {
            fallBack();
        }
    }

    private TrayItem.Look look() {
        int waiting = shown;
        return new TrayItem.Look(
                waiting == 0 ? "Countersign" : "Countersign: " + waiting + " waiting",
                waiting > 0,
                size -> TrayPicture.of(waiting, size));
    }
}

package countersign.ui.presence;

import countersign.ui.bus.Notifications;
import countersign.ui.bus.SessionBus;
import java.awt.Toolkit;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Shows a notification, or makes a sound, by the first means that this desktop has. For the worker's thread. */
final class Notifier {
    static final boolean LINUX = System.getProperty("os.name").equals("Linux");
    private static final int PATIENCE_SECONDS = 3;

    private final Tray tray;
    private final Executor worker;
    private @Nullable Notifications service;

    Notifier(Tray tray, Executor worker) {
        this.tray = tray;
        this.worker = worker;
    }

    void join(SessionBus bus) {
        service = new Notifications(bus);
    }

    /** {@code clicked} may run on any thread. */
    void show(Notification notification, Runnable clicked) {
        Runnable inTray = () -> tray.show(notification);
        if (service == null) {
            inTray.run();
        } else {
            service.show(notification.title(), notification.body(), clicked, () -> worker.execute(inTray));
        }
    }

    void chime() {
        if (!played()) {
            Toolkit.getDefaultToolkit().beep();
        }
    }

    /** The bus has no service for a sound by itself. */
    private static boolean played() {
        if (!LINUX) {
            return false;
        }
        try {
            Process process = new ProcessBuilder("canberra-gtk-play", "--id=message-new-instant")
                    .redirectOutput(Redirect.DISCARD)
                    .redirectError(Redirect.DISCARD)
                    .start();
            try {
                return process.waitFor(PATIENCE_SECONDS, TimeUnit.SECONDS) && process.exitValue() == 0;
            } finally {
                process.destroy();
            }
        } catch (IOException notInstalled) {
            return false;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }
}

package countersign.ui.presence;

import java.awt.Toolkit;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Shows a notification, or makes a sound, by the first means that this desktop has. Its methods block. */
final class Notifier {
    static final boolean LINUX = System.getProperty("os.name").equals("Linux");
    private static final int PATIENCE_SECONDS = 3;

    private final Tray tray;

    Notifier(Tray tray) {
        this.tray = tray;
    }

    void show(Notification notification) {
        if (notification.commands().stream().noneMatch(Notifier::ran)) {
            tray.show(notification);
        }
    }

    void chime() {
        if (!ran(List.of("canberra-gtk-play", "--id=message-new-instant"))) {
            Toolkit.getDefaultToolkit().beep();
        }
    }

    private static boolean ran(List<String> command) {
        if (!LINUX) {
            return false;
        }
        try {
            Process process = new ProcessBuilder(command)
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

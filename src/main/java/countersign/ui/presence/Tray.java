package countersign.ui.presence;

import countersign.text.Words;
import java.awt.AWTError;
import java.awt.AWTException;
import java.awt.Dimension;
import java.awt.MenuItem;
import java.awt.PopupMenu;
import java.awt.SystemTray;
import java.awt.TrayIcon;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import org.jspecify.annotations.Nullable;

/** The tray icon, which JavaFX lacks and AWT has. Without a tray, this does nothing. For one thread, not the window's. */
final class Tray {
    private static final System.Logger LOG = System.getLogger(Tray.class.getName());

    private final Runnable open;
    private final Runnable quit;
    private @Nullable TrayIcon icon;
    private int shown = -1;

    Tray(Runnable open, Runnable quit) {
        this.open = open;
        this.quit = quit;
    }

    private void install() {
        try {
            if ((Notifier.LINUX && !X11Tray.exists()) || !SystemTray.isSupported()) {
                return;
            }
            var menu = new PopupMenu();
            menu.add(new MenuItem("Open Countersign")).addActionListener(_ -> open.run());
            menu.add(new MenuItem("Quit")).addActionListener(_ -> quit.run());
            var added = new TrayIcon(TrayPicture.of(0, size()), "Countersign", menu);
            added.addMouseListener(new MouseAdapter() {
                @Override
                public void mouseClicked(MouseEvent click) {
                    if (click.getButton() == MouseEvent.BUTTON1) {
                        open.run();
                    }
                }
            });
            SystemTray.getSystemTray().add(added);
            icon = added;
        } catch (AWTException | AWTError | LinkageError e) {
            LOG.log(System.Logger.Level.DEBUG, "The desktop's tray cannot be used", e);
        }
    }

    /** Looks for a tray at first, and again whenever calls begin to wait: at login, the tray may start after us. */
    void count(int waiting) {
        if (waiting == shown) {
            return;
        }
        if (icon == null && shown <= 0) {
            install();
        }
        shown = waiting;
        if (icon != null) {
            icon.setImage(TrayPicture.of(waiting, size()));
            icon.setToolTip(waiting == 0 ? "Countersign" : "Countersign: " + Words.count(waiting, "call") + " waiting");
        }
    }

    void show(Notification notification) {
        if (icon != null) {
            icon.displayMessage(notification.title(), notification.body(), TrayIcon.MessageType.NONE);
        }
    }

    private static int size() {
        Dimension size = SystemTray.getSystemTray().getTrayIconSize();
        return Math.min(size.width, size.height);
    }
}

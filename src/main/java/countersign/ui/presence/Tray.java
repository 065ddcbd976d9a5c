package countersign.ui.presence;

import countersign.text.Words;
import java.awt.AWTError;
import java.awt.AWTEvent;
import java.awt.AWTException;
import java.awt.EventQueue;
import java.awt.MenuItem;
import java.awt.PopupMenu;
import java.awt.SystemTray;
import java.awt.Toolkit;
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
    private int size;
    private int shown;

    Tray(Runnable open, Runnable quit) {
        this.open = open;
        this.quit = quit;
    }

    /** Shows the icon, if there is a tray and it is not yet in it. */
    void install() {
        try {
            if (icon != null || (Notifier.LINUX && !X11Tray.exists()) || !SystemTray.isSupported()) {
                return;
            }
            SystemTray tray = SystemTray.getSystemTray();
            size = Math.min(tray.getTrayIconSize().width, tray.getTrayIconSize().height);
            var menu = new PopupMenu();
            menu.add(new MenuItem("Open Countersign")).addActionListener(_ -> open.run());
            menu.add(new MenuItem("Quit")).addActionListener(_ -> quit.run());
            var added = new TrayIcon(TrayPicture.of(0, size), "Countersign", menu);
            added.addMouseListener(new MouseAdapter() {
                @Override
                public void mouseClicked(MouseEvent click) {
                    if (click.getButton() == MouseEvent.BUTTON1) {
                        open.run();
                    }
                }
            });
            tray.add(added);
            icon = added;
            outlive(tray, added);
            paint();
        } catch (AWTException | AWTError | UnsupportedOperationException | LinkageError e) {
            LOG.log(System.Logger.Level.DEBUG, "The desktop's tray cannot be used", e);
        }
    }

    /** When a panel is restarted, AWT either drops the icon or throws in trying to. */
    private static void outlive(SystemTray tray, TrayIcon icon) {
        Toolkit.getDefaultToolkit().getSystemEventQueue().push(new EventQueue() {
            @Override
            protected void dispatchEvent(AWTEvent event) {
                try {
                    super.dispatchEvent(event);
                    if (tray.getTrayIcons().length == 0 && SystemTray.isSupported()) {
                        tray.add(icon);
                    }
                } catch (AWTException | UnsupportedOperationException e) {
                    LOG.log(System.Logger.Level.DEBUG, "The desktop's tray has gone", e);
                }
            }
        });
    }

    /** Looks for a tray again whenever calls begin to wait. */
    void count(int waiting) {
        if (waiting != shown) {
            boolean begun = shown == 0;
            shown = waiting;
            paint();
            if (begun) {
                install();
            }
        }
    }

    void show(Notification notification) {
        if (icon != null) {
            icon.displayMessage(notification.title(), notification.body(), TrayIcon.MessageType.NONE);
        }
    }

    private void paint() {
        if (icon != null) {
            icon.setImage(TrayPicture.of(shown, size));
            icon.setToolTip(shown == 0 ? "Countersign" : "Countersign: " + Words.count(shown, "call") + " waiting");
        }
    }
}

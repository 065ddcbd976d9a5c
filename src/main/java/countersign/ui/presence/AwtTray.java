package countersign.ui.presence;

import countersign.ui.bus.TrayItem;
import countersign.ui.bus.TrayMenu;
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
import java.awt.image.BufferedImage;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The icon in the tray of macOS, Windows or X11. Without one, this does nothing. For one thread, not the window's. */
final class AwtTray {
    private static final System.Logger LOG = System.getLogger(AwtTray.class.getName());

    private final Runnable open;
    private final List<TrayMenu.Entry> entries;
    private TrayItem.Look look;
    private volatile @Nullable TrayIcon icon;
    private boolean guarded;
    private int size;

    AwtTray(Runnable open, List<TrayMenu.Entry> entries, TrayItem.Look look) {
        this.open = open;
        this.entries = entries;
        this.look = look;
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
            entries.forEach(entry -> menu.add(new MenuItem(entry.label()))
                    .addActionListener(_ -> entry.action().run()));
            var added = new TrayIcon(picture(), look.tip(), menu);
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
            if (!guarded) {
                guarded = true;
                survivePanelRestarts(tray);
            }
        } catch (AWTException | AWTError | UnsupportedOperationException | LinkageError e) {
            LOG.log(System.Logger.Level.DEBUG, "The desktop's tray cannot be used", e);
        }
    }

    /** When a panel is restarted, AWT either drops the icon or throws in trying to. */
    private void survivePanelRestarts(SystemTray tray) {
        Toolkit.getDefaultToolkit().getSystemEventQueue().push(new EventQueue() {
            @Override
            protected void dispatchEvent(AWTEvent event) {
                try {
                    super.dispatchEvent(event);
                    TrayIcon wanted = icon;
                    if (wanted != null && tray.getTrayIcons().length == 0 && SystemTray.isSupported()) {
                        tray.add(wanted);
                    }
                } catch (AWTException | UnsupportedOperationException e) {
                    LOG.log(System.Logger.Level.DEBUG, "The desktop's tray has gone", e);
                }
            }
        });
    }

    void remove() {
        TrayIcon removed = icon;
        if (removed != null) {
            icon = null;
            // On AWT's thread, so that it cannot be put back at the same moment.
            EventQueue.invokeLater(() -> SystemTray.getSystemTray().remove(removed));
        }
    }

    void show(TrayItem.Look next) {
        look = next;
        TrayIcon shown = icon;
        if (shown != null) {
            shown.setImage(picture());
            shown.setToolTip(look.tip());
        }
    }

    void show(Notification notification) {
        TrayIcon shown = icon;
        if (shown != null) {
            shown.displayMessage(notification.title(), notification.body(), TrayIcon.MessageType.NONE);
        }
    }

    private BufferedImage picture() {
        var picture = new BufferedImage(size, size, BufferedImage.TYPE_INT_RGB);
        picture.setRGB(0, 0, size, size, look.picture().apply(size), 0, size);
        return picture;
    }
}

package countersign.ui.bus;

import org.freedesktop.dbus.annotations.DBusInterfaceName;
import org.freedesktop.dbus.interfaces.DBusInterface;

/** What a panel calls on a tray icon. The specification says "freedesktop" in the name, and every panel says "kde". */
@DBusInterfaceName(StatusNotifierItem.TYPE)
public interface StatusNotifierItem extends DBusInterface {
    String TYPE = "org.kde.StatusNotifierItem";

    void Activate(int x, int y);

    void SecondaryActivate(int x, int y);

    void ContextMenu(int x, int y);

    void Scroll(int delta, String orientation);
}

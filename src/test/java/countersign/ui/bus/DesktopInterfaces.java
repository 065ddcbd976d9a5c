package countersign.ui.bus;

import java.util.List;
import java.util.Map;
import org.freedesktop.dbus.annotations.DBusInterfaceName;
import org.freedesktop.dbus.interfaces.DBusInterface;
import org.freedesktop.dbus.types.UInt32;
import org.freedesktop.dbus.types.Variant;

/** What the fake services offer, as their specifications have it. A call with another signature fails. */
public final class DesktopInterfaces {
    static final String WATCHER = "org.kde.StatusNotifierWatcher";
    static final String NOTIFICATIONS = "org.freedesktop.Notifications";
    static final String SETTINGS = "org.freedesktop.portal.Settings";

    private DesktopInterfaces() {}

    @DBusInterfaceName(WATCHER)
    public interface Watcher extends DBusInterface {
        void RegisterStatusNotifierItem(String service);
    }

    @DBusInterfaceName(NOTIFICATIONS)
    public interface NotificationServer extends DBusInterface {
        List<String> GetCapabilities();

        UInt32 Notify(
                String app,
                UInt32 replaces,
                String icon,
                String summary,
                String body,
                List<String> actions,
                Map<String, Variant<?>> hints,
                int timeout);
    }

    @DBusInterfaceName(SETTINGS)
    public interface Settings extends DBusInterface {
        Variant<?> Read(String namespace, String key);

        Variant<?> ReadOne(String namespace, String key);
    }
}

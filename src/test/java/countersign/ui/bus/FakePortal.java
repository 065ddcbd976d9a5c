package countersign.ui.bus;

import org.freedesktop.dbus.errors.UnknownMethod;
import org.freedesktop.dbus.exceptions.DBusException;
import org.freedesktop.dbus.exceptions.DBusExecutionException;
import org.freedesktop.dbus.types.UInt32;
import org.freedesktop.dbus.types.Variant;

public final class FakePortal extends FakeService implements DesktopInterfaces.Settings {
    private static final String APPEARANCE = "org.freedesktop.appearance";

    private final int version;
    private final int scheme;

    public FakePortal(int version, int scheme) {
        super("org.freedesktop.portal.Desktop", "/org/freedesktop/portal/desktop", DesktopInterfaces.SETTINGS);
        this.version = version;
        this.scheme = scheme;
    }

    public void change(String key, Object value) throws DBusException {
        emit("SettingChanged", "ssv", APPEARANCE, key, new Variant<>(value));
    }

    /** The real one has the second variant too. */
    @Override
    public Variant<?> Read(String namespace, String key) {
        return new Variant<>(setting(namespace, key), "v");
    }

    @Override
    public Variant<?> ReadOne(String namespace, String key) {
        if (version < 2) {
            throw new UnknownMethod("ReadOne");
        }
        return setting(namespace, key);
    }

    private Variant<?> setting(String namespace, String key) {
        if (!namespace.equals(APPEARANCE) || !key.equals("color-scheme")) {
            throw new DBusExecutionException("Requested setting not found");
        }
        return new Variant<>(new UInt32(scheme));
    }
}

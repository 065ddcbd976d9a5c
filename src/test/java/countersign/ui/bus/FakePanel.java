package countersign.ui.bus;

import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.freedesktop.dbus.exceptions.DBusException;
import org.freedesktop.dbus.interfaces.Properties;
import org.freedesktop.dbus.types.Variant;

/** A StatusNotifierWatcher, with or without a host that would draw its items. */
public final class FakePanel extends FakeService implements DesktopInterfaces.Watcher, Properties {
    public final BlockingQueue<String> items = new LinkedBlockingQueue<>();
    private volatile boolean host = true;

    public FakePanel() {
        super(DesktopInterfaces.WATCHER, "/StatusNotifierWatcher", DesktopInterfaces.WATCHER);
    }

    void setHost(boolean present) throws DBusException {
        host = present;
        emit(present ? "StatusNotifierHostRegistered" : "StatusNotifierHostUnregistered", null);
    }

    @Override
    public void RegisterStatusNotifierItem(String service) {
        items.add(service);
    }

    @Override
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
    public <A> A Get(String type, String name) {
        return (A) GetAll(type).get(name);
    }

    @Override
    public Map<String, Variant<?>> GetAll(String type) {
        return Map.of("IsStatusNotifierHostRegistered", new Variant<>(host));
    }

    @Override
    public <A> void Set(String type, String name, A value) {
        throw new UnsupportedOperationException();
    }
}

package countersign.ui.bus;

import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.freedesktop.dbus.exceptions.DBusException;
import org.freedesktop.dbus.types.UInt32;
import org.freedesktop.dbus.types.Variant;

public final class FakeNotifications extends FakeService implements DesktopInterfaces.NotificationServer {
    public record Shown(int id, String title, String body, List<String> actions) {}

    public final BlockingQueue<Shown> shown = new LinkedBlockingQueue<>();

    /** The server hangs until this is done. */
    volatile CompletableFuture<Boolean> awake = CompletableFuture.completedFuture(true);

    private final List<String> capabilities;
    private final AtomicInteger ids = new AtomicInteger();

    public FakeNotifications(String... capabilities) {
        super(DesktopInterfaces.NOTIFICATIONS, "/org/freedesktop/Notifications", DesktopInterfaces.NOTIFICATIONS);
        this.capabilities = List.of(capabilities);
    }

    public void invoke(int id, String action) throws DBusException {
        emit("ActionInvoked", "us", new UInt32(id), action);
    }

    @Override
    public List<String> GetCapabilities() {
        awake.join();
        return capabilities;
    }

    @Override
    public UInt32 Notify(
            String app,
            UInt32 replaces,
            String icon,
            String summary,
            String body,
            List<String> actions,
            Map<String, Variant<?>> hints,
            int timeout) {
        int id = ids.incrementAndGet();
        shown.add(new Shown(id, summary, body, actions));
        return new UInt32(id);
    }
}

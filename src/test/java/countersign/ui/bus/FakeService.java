package countersign.ui.bus;

import static org.assertj.core.api.Assertions.assertThat;

import countersign.rig.Programs;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import org.freedesktop.dbus.connections.impl.DBusConnection;
import org.freedesktop.dbus.exceptions.DBusException;
import org.freedesktop.dbus.interfaces.DBusInterface;

/** A part of a desktop, with a connection of its own to a private bus. Each subclass has a D-Bus interface. */
public abstract class FakeService {
    private final String name;
    private final String path;
    private final String type;
    DBusConnection connection;

    FakeService(String name, String path, String type) {
        this.name = name;
        this.path = path;
        this.type = type;
    }

    public static <T> T next(BlockingQueue<T> queue) throws InterruptedException {
        T next = queue.poll(Programs.PATIENCE.toSeconds(), TimeUnit.SECONDS);
        assertThat(next).as("the next message").isNotNull();
        return next;
    }

    public void start(PrivateBus bus) throws DBusException {
        connection = bus.connect();
        connection.exportObject((DBusInterface) this);
        connection.requestBusName(name);
    }

    public void stop() throws DBusException {
        connection.releaseBusName(name);
        connection.disconnect();
    }

    public String getObjectPath() {
        return path;
    }

    void emit(String signal, String signature, Object... values) throws DBusException {
        connection.sendMessage(
                connection.getMessageFactory().createSignal(null, path, type, signal, signature, values));
    }
}

package countersign.ui.bus;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import countersign.rig.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.freedesktop.dbus.connections.impl.DBusConnection;
import org.freedesktop.dbus.connections.impl.DBusConnectionBuilder;
import org.freedesktop.dbus.exceptions.DBusException;

/** A dbus-daemon of the test's own, which knows of no service to start. */
public final class PrivateBus implements AutoCloseable {
    private final List<DBusConnection> connections = new ArrayList<>();
    private final Process daemon;
    private final String address;

    public PrivateBus(Path folder) throws IOException {
        Path config = Files.writeString(
                folder.resolve("bus.conf"), """
                <busconfig>
                  <type>session</type>
                  <listen>unix:path=%s/bus</listen>
                  <auth>EXTERNAL</auth>
                  <policy context="default">
                    <allow send_destination="*"/>
                    <allow receive_sender="*"/>
                    <allow own="*"/>
                  </policy>
                </busconfig>""".formatted(folder.toString().replace(" ", "%20")));
        daemon = new ProcessBuilder("dbus-daemon", "--nofork", "--print-address", "--config-file=" + config)
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        address = requireNonNull(daemon.inputReader(UTF_8).readLine(), "dbus-daemon did not start");
    }

    public static boolean installed() {
        return Programs.installed("dbus-daemon") && Programs.installed("gdbus");
    }

    public Map<String, String> environment() {
        return Map.of("DBUS_SESSION_BUS_ADDRESS", address);
    }

    /** Calls as a panel would, through GLib, and returns the reply or the error as GLib prints it. */
    public String call(String name, String path, String method, String... arguments) throws IOException {
        var builder = new ProcessBuilder(
                "gdbus", "call", "--address", address, "--dest", name, "--object-path", path, "--method", method, "--");
        builder.command().addAll(List.of(arguments));
        return Programs.finish(builder.redirectErrorStream(true).start()).out().strip();
    }

    DBusConnection connect() throws DBusException {
        DBusConnection connection =
                DBusConnectionBuilder.forAddress(address).withShared(false).build();
        connections.add(connection);
        return connection;
    }

    /** Stops the daemon where it is, with every connection left open. */
    public void freeze() throws IOException {
        Programs.run(new ProcessBuilder("kill", "-STOP", "" + daemon.pid()));
    }

    public void thaw() throws IOException {
        Programs.run(new ProcessBuilder("kill", "-CONT", "" + daemon.pid()));
    }

    public void kill() {
        daemon.destroyForcibly().onExit().join();
    }

    @Override
    public void close() {
        connections.forEach(DBusConnection::disconnect);
        connections.clear();
        kill();
    }
}

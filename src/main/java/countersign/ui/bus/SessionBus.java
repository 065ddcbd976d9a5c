package countersign.ui.bus;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.freedesktop.dbus.connections.BusAddress;
import org.freedesktop.dbus.connections.IDisconnectCallback;
import org.freedesktop.dbus.connections.impl.DBusConnection;
import org.freedesktop.dbus.connections.impl.DBusConnectionBuilder;
import org.freedesktop.dbus.exceptions.DBusException;
import org.freedesktop.dbus.exceptions.DBusExecutionException;
import org.freedesktop.dbus.interfaces.DBusInterface;
import org.freedesktop.dbus.matchrules.DBusMatchRuleBuilder;
import org.freedesktop.dbus.messages.Message;
import org.freedesktop.dbus.messages.MethodCall;
import org.freedesktop.dbus.messages.MethodReturn;
import org.freedesktop.dbus.types.Variant;
import org.jspecify.annotations.Nullable;

/** The one connection to the desktop. A service that is missing, fails or hangs gives no reply, and nothing throws. */
public final class SessionBus implements AutoCloseable {
    private static final System.Logger LOG = System.getLogger(SessionBus.class.getName());
    private static final Duration PATIENCE = Duration.ofSeconds(5);
    private static final Service DAEMON =
            new Service("org.freedesktop.DBus", "/org/freedesktop/DBus", "org.freedesktop.DBus");

    /** Held here because a logger that nothing refers to forgets its level. */
    private static final Logger LIBRARY_LOG = Logger.getLogger("org.freedesktop.dbus");

    /** A reply or a signal. */
    record Received(String sender, List<Object> values) {
        /** Without the variants around it, and empty if the sender does not keep to its interface. */
        <T> Optional<T> value(int index, Class<T> type) {
            Object value = index < values.size() ? values.get(index) : null;
            while (value instanceof Variant<?> variant) {
                value = variant.getValue();
            }
            return Optional.ofNullable(value).filter(type::isInstance).map(type::cast);
        }

        boolean has(int index, Object expected) {
            return value(index, Object.class).filter(expected::equals).isPresent();
        }
    }

    private interface Exchange<T> {
        @Nullable
        T run() throws DBusException;
    }

    private final CompletableFuture<Boolean> lost = new CompletableFuture<>();
    private final DBusConnection connection;

    private SessionBus(Path socket) throws DBusException {
        // The library takes the end of a session for an error.
        LIBRARY_LOG.setLevel(Level.OFF);
        connection = DBusConnectionBuilder.forAddress(
                        BusAddress.of("unix:path=bus").addParameter("path", socket.toString()))
                .withShared(false)
                .withDisconnectCallback(new IDisconnectCallback() {
                    @Override
                    public void disconnectOnError(IOException cause) {
                        lost.complete(true);
                    }
                })
                .receivingThreadConfig()
                .withMethodCallThreadCount(1)
                .connectionConfig()
                // One attempt, where the library would go on for ten seconds.
                .transportConfig()
                .withTimeout(0)
                .back()
                .build();
    }

    /** Returns at once. The result is empty where there is no bus, and does not come while the bus hangs. */
    public static CompletableFuture<Optional<SessionBus>> open(Map<String, String> environment) {
        return CompletableFuture.supplyAsync(
                        () -> BusSocket.of(environment).flatMap(socket -> attempt(() -> new SessionBus(socket))),
                        Thread::startVirtualThread)
                .exceptionally(failure -> {
                    LOG.log(System.Logger.Level.DEBUG, "The session bus cannot be used", failure);
                    return Optional.empty();
                });
    }

    /** Each feature waits for its service on a thread of its own, so that one which hangs holds up no other. */
    static Executor newWorker() {
        return Executors.newSingleThreadExecutor(Thread.ofVirtual().name("bus").factory());
    }

    String ownName() {
        return connection.getUniqueName();
    }

    /** Blocks until the reply, or for a few seconds. */
    Optional<Received> call(Service service, String method, @Nullable String signature, Object... arguments) {
        return attempt(() -> {
            MethodCall call = connection
                    .getMessageFactory()
                    .createMethodCall(
                            service.name(), service.path(), service.type(), method, (byte) 0, signature, arguments);
            connection.sendMessage(call);
            return call.getReply(PATIENCE.toMillis()) instanceof MethodReturn reply ? read(reply) : null;
        });
    }

    /** Blocks until the bus has taken note. */
    void listen(Service service, String signal, Executor worker, Consumer<Received> listener) {
        listen(rule(service, signal), worker, listener);
    }

    /** Says whether the service runs, whenever it starts, ends or is replaced. */
    void watch(Service service, Executor worker, Consumer<Boolean> running) {
        // Without the name in the rule, every program that joins the bus would wake this one.
        listen(
                rule(DAEMON, "NameOwnerChanged").withArg0123(0, service.name()),
                worker,
                owners -> running.accept(!owners.has(2, "")));
    }

    void onLoss(Executor worker, Runnable listener) {
        var _ = lost.thenRunAsync(listener, worker);
    }

    void export(DBusInterface object) {
        var _ = attempt(() -> {
            connection.exportObject(object);
            return object;
        });
    }

    void emit(String path, String type, String signal, @Nullable String signature, Object... arguments) {
        var _ = attempt(() -> {
            Message message =
                    connection.getMessageFactory().createSignal(null, path, type, signal, signature, arguments);
            connection.sendMessage(message);
            return message;
        });
    }

    @Override
    public void close() {
        connection.disconnect();
    }

    private void listen(DBusMatchRuleBuilder rule, Executor worker, Consumer<Received> listener) {
        var _ = attempt(() -> connection.addGenericSigHandler(
                rule.build(),
                signal -> worker.execute(() -> attempt(() -> read(signal)).ifPresent(listener))));
    }

    private static DBusMatchRuleBuilder rule(Service service, String signal) {
        return DBusMatchRuleBuilder.create()
                .withType("signal")
                .withPath(service.path())
                .withInterface(service.type())
                .withMember(signal);
    }

    private static Received read(Message message) throws DBusException {
        Object[] values = message.getParameters();
        return new Received(message.getSource(), values == null ? List.of() : List.of(values));
    }

    private static <T> Optional<T> attempt(Exchange<T> exchange) {
        try {
            return Optional.ofNullable(exchange.run());
        } catch (DBusException | DBusExecutionException e) {
            LOG.log(System.Logger.Level.DEBUG, "The session bus failed", e);
            return Optional.empty();
        }
    }
}

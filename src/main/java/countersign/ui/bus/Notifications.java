package countersign.ui.bus;

import countersign.ui.bus.SessionBus.Received;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.concurrent.Executor;
import org.freedesktop.dbus.types.UInt32;
import org.freedesktop.dbus.types.Variant;

/** The desktop's notification service. Its methods return at once. */
public final class Notifications {
    static final Service SERVER = new Service(
            "org.freedesktop.Notifications", "/org/freedesktop/Notifications", "org.freedesktop.Notifications");

    /** The action that a click on the notification itself invokes. */
    private static final String CLICK = "default";

    private static final int MAX_REMEMBERED = 100;

    /** A server that is restarted counts from the start again. */
    private record Shown(String server, Optional<UInt32> id) {
        static Shown of(Received message) {
            return new Shown(message.sender(), message.value(0, UInt32.class));
        }
    }

    private final SessionBus bus;
    private final Executor worker = SessionBus.newWorker();
    private final SequencedMap<Shown, Runnable> clicks = new LinkedHashMap<>();

    public Notifications(SessionBus bus) {
        this.bus = bus;
        worker.execute(() -> bus.listen(SERVER, "ActionInvoked", worker, this::invoked));
    }

    /** Both texts are plain. {@code failed} runs if no server takes the notification. */
    public void show(String title, String body, Runnable clicked, Runnable failed) {
        worker.execute(() -> bus.call(SERVER, "GetCapabilities", null)
                .flatMap(reply -> reply.value(0, List.class))
                .flatMap(capabilities -> send(title, body, capabilities))
                .ifPresentOrElse(reply -> remember(Shown.of(reply), clicked), failed));
    }

    private Optional<Received> send(String title, String body, List<?> capabilities) {
        return bus.call(
                SERVER,
                "Notify",
                "susssasa{sv}i",
                "Countersign",
                new UInt32(0),
                "countersign",
                withoutTags(title),
                capabilities.contains("body-markup") ? escaped(body) : withoutTags(body),
                capabilities.contains("actions") ? List.of(CLICK, "Show") : List.of(),
                Map.of("desktop-entry", new Variant<>("countersign")),
                -1);
    }

    private void remember(Shown shown, Runnable clicked) {
        clicks.put(shown, clicked);
        if (clicks.size() > MAX_REMEMBERED) {
            clicks.pollFirstEntry();
        }
    }

    /** Every program hears of the clicks on every other's notifications. */
    private void invoked(Received action) {
        Runnable clicked = clicks.get(Shown.of(action));
        if (clicked != null && action.has(1, CLICK)) {
            clicked.run();
        }
    }

    private static String escaped(String text) {
        return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
    }

    /** A server without markup shows an escape as it is, and yet may drop whatever looks like a tag. */
    private static String withoutTags(String text) {
        return text.replace('<', '‹');
    }
}

package countersign.ui.bus;

import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.freedesktop.dbus.types.UInt32;

/** The settings portal's colour scheme. It leaves the GTK 3 theme as it is, and that theme is all that JavaFX looks at. */
public final class DarkStyle {
    static final Service PORTAL = new Service(
            "org.freedesktop.portal.Desktop", "/org/freedesktop/portal/desktop", "org.freedesktop.portal.Settings");
    private static final String NAMESPACE = "org.freedesktop.appearance";
    private static final String KEY = "color-scheme";
    private static final UInt32 PREFER_DARK = new UInt32(1);

    private DarkStyle() {}

    /** Says, on another thread, whether the style is dark: now, and after each change. With no portal it says nothing. */
    public static void follow(SessionBus bus, Consumer<Boolean> dark) {
        Executor worker = SessionBus.newWorker();
        // The portal's first version has only Read.
        Runnable read = () -> bus.call(PORTAL, "ReadOne", "ss", NAMESPACE, KEY)
                .or(() -> bus.call(PORTAL, "Read", "ss", NAMESPACE, KEY))
                .ifPresent(scheme -> dark.accept(scheme.has(0, PREFER_DARK)));
        worker.execute(() -> {
            bus.listen(PORTAL, "SettingChanged", worker, change -> {
                if (change.has(0, NAMESPACE) && change.has(1, KEY)) {
                    dark.accept(change.has(2, PREFER_DARK));
                }
            });
            bus.watch(PORTAL, worker, running -> {
                // To ask a portal that has ended would start it again.
                if (running) {
                    read.run();
                }
            });
            read.run();
        });
    }
}

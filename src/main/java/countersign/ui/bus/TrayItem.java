package countersign.ui.bus;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.freedesktop.dbus.DBusPath;
import org.freedesktop.dbus.types.Variant;

/** The tray icon on a panel that takes StatusNotifierItems. Its methods return at once. */
public final class TrayItem extends ReadOnlyProperties implements StatusNotifierItem {
    static final Service WATCHER =
            new Service("org.kde.StatusNotifierWatcher", "/StatusNotifierWatcher", "org.kde.StatusNotifierWatcher");
    static final String PATH = "/StatusNotifierItem";
    private static final List<Integer> SIZES = List.of(16, 22, 32, 48);

    /** What the icon shows. {@code picture} gives the ARGB pixels of a square with the given side. */
    public record Look(String tip, boolean needsAttention, IntFunction<int[]> picture) {
        private String status() {
            return needsAttention ? "NeedsAttention" : "Active";
        }
    }

    private final SessionBus bus;
    private final Runnable open;
    private final Consumer<Boolean> hosted;
    private final Executor worker = SessionBus.newWorker();
    private volatile Look look;
    private boolean registered;

    /** {@code hosted} is told, on another thread, whether a panel shows the icon: at first, and after each change. */
    public TrayItem(SessionBus bus, Look look, Runnable open, Consumer<Boolean> hosted) {
        this.bus = bus;
        this.look = look;
        this.open = open;
        this.hosted = hosted;
    }

    public void install(List<TrayMenu.Entry> menu) {
        worker.execute(() -> {
            bus.export(new TrayMenu(menu));
            bus.export(this);
            bus.watch(WATCHER, worker, this::watcherChanged);
            bus.listen(WATCHER, "StatusNotifierHostRegistered", worker, _ -> register());
            bus.listen(WATCHER, "StatusNotifierHostUnregistered", worker, _ -> register());
            bus.onLoss(worker, () -> watcherChanged(false));
            register();
        });
    }

    public void show(Look next) {
        look = next;
        worker.execute(() -> {
            Stream.of("NewIcon", "NewAttentionIcon", "NewToolTip")
                    .forEach(signal -> bus.emit(PATH, TYPE, signal, null));
            bus.emit(PATH, TYPE, "NewStatus", "s", next.status());
        });
    }

    @Override
    public String getObjectPath() {
        return PATH;
    }

    @Override
    public void Activate(int x, int y) {
        open.run();
    }

    @Override
    public void SecondaryActivate(int x, int y) {
        open.run();
    }

    /** Only a panel that cannot draw the menu asks for this, and the window offers all that the menu does. */
    @Override
    public void ContextMenu(int x, int y) {
        open.run();
    }

    @Override
    public void Scroll(int delta, String orientation) {
        // There is nothing to scroll.
    }

    @Override
    Map<String, Variant<?>> properties() {
        Look now = look;
        var icon = new Variant<>(SIZES.stream().map(size -> pixmap(now, size)).toList(), "a(iiay)");
        var none = new Variant<>("");
        return Map.ofEntries(
                Map.entry("Category", new Variant<>("ApplicationStatus")),
                Map.entry("Id", new Variant<>("countersign")),
                Map.entry("Title", new Variant<>("Countersign")),
                Map.entry("Status", new Variant<>(now.status())),
                Map.entry("WindowId", new Variant<>(0)),
                // A panel would prefer a named icon to the one with the count.
                Map.entry("IconName", none),
                Map.entry("IconThemePath", none),
                Map.entry("IconPixmap", icon),
                Map.entry("AttentionIconName", none),
                Map.entry("AttentionIconPixmap", icon),
                Map.entry("AttentionMovieName", none),
                Map.entry("OverlayIconName", none),
                Map.entry("OverlayIconPixmap", new Variant<>(List.of(), "a(iiay)")),
                Map.entry("ToolTip", new Variant<>(new Object[] {"", List.of(), now.tip(), ""}, "(sa(iiay)ss)")),
                Map.entry("ItemIsMenu", new Variant<>(false)),
                Map.entry("Menu", new Variant<>(new DBusPath(TrayMenu.PATH))));
    }

    private void watcherChanged(boolean running) {
        registered = false;
        if (!running) {
            hosted.accept(false);
            return;
        }
        register();
        if (!registered) {
            // A watcher may take its name before it is ready to answer.
            CompletableFuture.delayedExecutor(1, TimeUnit.SECONDS, worker).execute(this::register);
        }
    }

    private void register() {
        registered = registered
                || bus.call(WATCHER, "RegisterStatusNotifierItem", "s", bus.ownName())
                        .isPresent();
        hosted.accept(registered
                && bus.call(WATCHER.properties(), "Get", "ss", WATCHER.type(), "IsStatusNotifierHostRegistered")
                        .filter(reply -> reply.has(0, false))
                        .isEmpty());
    }

    private static Object[] pixmap(Look look, int size) {
        var bytes = new byte[size * size * Integer.BYTES];
        ByteBuffer.wrap(bytes).asIntBuffer().put(look.picture().apply(size));
        return new Object[] {size, size, bytes};
    }
}

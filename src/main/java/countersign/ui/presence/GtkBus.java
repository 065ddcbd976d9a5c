package countersign.ui.presence;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;

/** GTK's own connection to the session bus. Left as it is, it ends the process when the bus goes away. */
public final class GtkBus {
    private static final System.Logger LOG = System.getLogger(GtkBus.class.getName());
    private static final int SESSION = 2;

    private GtkBus() {}

    /** Returns at once. Call it only if the process's environment names a bus, or GLib would try to start one. */
    public static void surviveLoss() {
        Thread.ofPlatform().name("gtk-bus").daemon().start(GtkBus::stayOnClose);
    }

    @SuppressWarnings("restricted")
    private static void stayOnClose() {
        try {
            SymbolLookup gio = SymbolLookup.libraryLookup("libgio-2.0.so.0", Arena.global());
            // The reference is never given back, so that this stays the connection which all of GTK shares.
            var shared = (MemorySegment) Natives.call(
                    gio,
                    "g_bus_get_sync",
                    FunctionDescriptor.of(ADDRESS, JAVA_INT, ADDRESS, ADDRESS),
                    SESSION,
                    MemorySegment.NULL,
                    MemorySegment.NULL);
            if (shared.address() != 0) {
                Natives.call(
                        gio,
                        "g_dbus_connection_set_exit_on_close",
                        FunctionDescriptor.ofVoid(ADDRESS, JAVA_INT),
                        shared,
                        0);
            }
        } catch (Throwable noGlib) {
            LOG.log(System.Logger.Level.DEBUG, "GTK's connection to the bus cannot be reached", noGlib);
        }
    }
}

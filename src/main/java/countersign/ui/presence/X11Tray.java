package countersign.ui.presence;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;

/** Asks the X server whether there is a tray. AWT could tell, but starting it costs memory and makes GTK complain. */
final class X11Tray {
    private X11Tray() {}

    /** A tray owns the selection that is named after its screen. */
    @SuppressWarnings("restricted")
    static boolean exists() {
        try (Arena arena = Arena.ofConfined()) {
            SymbolLookup x = SymbolLookup.libraryLookup("libX11.so.6", arena);
            var display = (MemorySegment)
                    Natives.call(x, "XOpenDisplay", FunctionDescriptor.of(ADDRESS, ADDRESS), MemorySegment.NULL);
            if (display.address() == 0) {
                return false;
            }
            try {
                MemorySegment name = arena.allocateFrom("_NET_SYSTEM_TRAY_S"
                        + Natives.call(x, "XDefaultScreen", FunctionDescriptor.of(JAVA_INT, ADDRESS), display));
                Object atom = Natives.call(
                        x,
                        "XInternAtom",
                        FunctionDescriptor.of(JAVA_LONG, ADDRESS, ADDRESS, JAVA_INT),
                        display,
                        name,
                        0);
                return (long) Natives.call(
                                x,
                                "XGetSelectionOwner",
                                FunctionDescriptor.of(JAVA_LONG, ADDRESS, JAVA_LONG),
                                display,
                                atom)
                        != 0;
            } finally {
                Natives.call(x, "XCloseDisplay", FunctionDescriptor.of(JAVA_INT, ADDRESS), display);
            }
        } catch (Throwable noXlib) {
            return false;
        }
    }
}

package countersign.ui.presence;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.util.List;

/** Asks the X server whether there is a tray. AWT could tell, but starting it costs memory and makes GTK complain. */
final class X11Tray {
    private X11Tray() {}

    /** A tray owns the selection that is named after its screen. */
    @SuppressWarnings("restricted")
    static boolean exists() {
        try (Arena arena = Arena.ofConfined()) {
            SymbolLookup x = SymbolLookup.libraryLookup("libX11.so.6", arena);
            var display = (MemorySegment) call(x, "XOpenDisplay", ADDRESS, List.of(ADDRESS), MemorySegment.NULL);
            if (display.address() == 0) {
                return false;
            }
            try {
                MemorySegment name = arena.allocateFrom(
                        "_NET_SYSTEM_TRAY_S" + call(x, "XDefaultScreen", JAVA_INT, List.of(ADDRESS), display));
                Object atom = call(x, "XInternAtom", JAVA_LONG, List.of(ADDRESS, ADDRESS, JAVA_INT), display, name, 0);
                return (long) call(x, "XGetSelectionOwner", JAVA_LONG, List.of(ADDRESS, JAVA_LONG), display, atom) != 0;
            } finally {
                call(x, "XCloseDisplay", JAVA_INT, List.of(ADDRESS), display);
            }
        } catch (Throwable noXlib) {
            return false;
        }
    }

    @SuppressWarnings("restricted")
    private static Object call(
            SymbolLookup library, String name, MemoryLayout result, List<MemoryLayout> types, Object... arguments)
            throws Throwable {
        return Linker.nativeLinker()
                .downcallHandle(
                        library.findOrThrow(name), FunctionDescriptor.of(result, types.toArray(MemoryLayout[]::new)))
                .invokeWithArguments(arguments);
    }
}

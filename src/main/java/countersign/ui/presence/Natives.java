package countersign.ui.presence;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.SymbolLookup;

/** Calls a function of a C library. */
final class Natives {
    private Natives() {}

    @SuppressWarnings("restricted")
    static Object call(SymbolLookup library, String name, FunctionDescriptor type, Object... arguments)
            throws Throwable {
        return Linker.nativeLinker()
                .downcallHandle(library.findOrThrow(name), type)
                .invokeWithArguments(arguments);
    }
}

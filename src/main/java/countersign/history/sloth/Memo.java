package countersign.history.sloth;

import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What was last read from a store, kept for as long as its database is unchanged. The window asks every two seconds. */
final class Memo<T> {
    private final StoreFiles files;
    private List<Object> validFor = List.of();
    private @Nullable T value;

    Memo(StoreFiles files) {
        this.files = files;
    }

    /** {@code key} is whatever else the value depends on. */
    synchronized T get(Object key, Supplier<T> read) {
        List<Object> now = List.of(key, files.stamp());
        if (value == null || !now.equals(validFor)) {
            value = read.get();
            validFor = now;
        }
        return value;
    }
}

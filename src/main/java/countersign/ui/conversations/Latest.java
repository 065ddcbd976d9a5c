package countersign.ui.conversations;

import countersign.grant.StoreFailure;
import countersign.text.BadInput;
import countersign.ui.common.Loader;
import countersign.ui.common.Tasks;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** A {@link Loader} for answers that may be out of date when they arrive: those are dropped, failures too. */
final class Latest {
    private final Loader<Runnable> loader;

    Latest(Tasks tasks) {
        loader = tasks.loader(Runnable::run);
    }

    <T> void load(Supplier<T> work, BooleanSupplier stillWanted, Consumer<T> done, Consumer<String> failed) {
        loader.load(() -> {
            Runnable report = attempt(work, done, failed);
            return () -> {
                if (stillWanted.getAsBoolean()) {
                    report.run();
                }
            };
        });
    }

    private static <T> Runnable attempt(Supplier<T> work, Consumer<T> done, Consumer<String> failed) {
        try {
            T result = work.get();
            return () -> done.accept(result);
        } catch (BadInput | StoreFailure e) {
            return () -> failed.accept(e.getMessage());
        }
    }
}

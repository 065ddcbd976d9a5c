package countersign.ui.common;

import countersign.grant.StoreFailure;
import countersign.text.BadInput;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** A {@link Loader} for answers that may be out of date when they arrive: those are dropped. */
public final class Latest {
    private final Loader<Runnable> loader;
    private int requests;

    /** A failure that its request does not handle is shown as a notice. */
    public Latest(Tasks tasks) {
        loader = tasks.loader(Runnable::run);
    }

    /** A failure that its request does not handle goes to {@code failed}. */
    public Latest(Tasks tasks, Consumer<String> failed) {
        loader = new Loader<>(tasks, Runnable::run, failed);
    }

    /** The answer is wanted until the next such request, or {@link #cancel}. */
    public <T> void load(Supplier<T> work, Consumer<T> done) {
        int request = ++requests;
        load(() -> answer(work, done), () -> request == requests);
    }

    public void cancel() {
        requests++;
    }

    /** For an answer that is wanted as long as a condition holds. So is word of its failure. */
    public <T> void load(Supplier<T> work, BooleanSupplier stillWanted, Consumer<T> done, Consumer<String> failed) {
        load(() -> attempt(work, done, failed), stillWanted);
    }

    private void load(Supplier<Runnable> work, BooleanSupplier stillWanted) {
        loader.load(() -> {
            Runnable report = work.get();
            return () -> {
                if (stillWanted.getAsBoolean()) {
                    report.run();
                }
            };
        });
    }

    private static <T> Runnable attempt(Supplier<T> work, Consumer<T> done, Consumer<String> failed) {
        try {
            return answer(work, done);
        } catch (BadInput | StoreFailure e) {
            return () -> failed.accept(e.getMessage());
        }
    }

    private static <T> Runnable answer(Supplier<T> work, Consumer<T> done) {
        T result = work.get();
        return () -> done.accept(result);
    }
}

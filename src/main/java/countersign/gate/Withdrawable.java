package countersign.gate;

import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;

/**
 * A reply that can be cancelled only by winning its call, so that no caller takes for withdrawn what the person has
 * answered. Cancelling a future that is derived from it withdraws the call too.
 */
final class Withdrawable<T> extends CompletableFuture<T> {
    private volatile BooleanSupplier withdrawal = () -> false;

    /** {@code attempt} says whether it won the call, and if so completes this future. */
    void withdrawBy(BooleanSupplier attempt) {
        withdrawal = attempt;
    }

    @Override
    public boolean cancel(boolean mayInterrupt) {
        return withdrawal.getAsBoolean() || isCancelled();
    }

    @Override
    public <U> CompletableFuture<U> newIncompleteFuture() {
        var derived = new Withdrawable<U>();
        derived.withdrawBy(() -> cancel(false));
        return derived;
    }
}

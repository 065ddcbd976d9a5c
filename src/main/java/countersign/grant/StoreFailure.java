package countersign.grant;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** A store could not be read or written. The message names the cause and is fit to show. */
public class StoreFailure extends RuntimeException {
    public StoreFailure(String cause) {
        super(cause);
    }

    public StoreFailure(String cause, @Nullable Throwable source) {
        super(cause, source);
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }
}

package countersign.text;

import static java.util.Objects.requireNonNull;

/** Input that cannot be used. The message names the cause and is fit to show. */
public final class BadInput extends RuntimeException {
    public BadInput(String cause) {
        super(cause);
    }

    public BadInput(String cause, Throwable source) {
        super(cause, source);
    }

    @Override
    public String getMessage() {
        return requireNonNull(super.getMessage());
    }
}

package countersign.ui.reading;

/**
 * One kind of thing to notice in a call. Its texts are safe to show.
 *
 * @param offset where in the listing it first occurs, or {@link #NOWHERE}
 */
public record Callout(Level level, String label, String detail, int offset) {
    public static final int NOWHERE = -1;

    public enum Level {
        /** One of the effects that are dangers. */
        DANGER,
        CAUTION,
        NOTE
    }
}

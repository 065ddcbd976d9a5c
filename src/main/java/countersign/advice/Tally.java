package countersign.advice;

/**
 * A number of recorded calls.
 *
 * @param prompts those of them that are known to have asked the person, or would at the level now chosen
 */
public record Tally(int calls, int prompts) {
    public static final Tally NONE = new Tally(0, 0);

    Tally plus(Tally other) {
        return new Tally(calls + other.calls, prompts + other.prompts);
    }
}

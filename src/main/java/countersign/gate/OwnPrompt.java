package countersign.gate;

/** A prompt that the agent shows while the card waits. The first answer counts, and the hook is not told of a yes. */
@FunctionalInterface
public interface OwnPrompt {
    /** Whether the agent shows signs of having started the call with this id. May touch the disk. */
    boolean hasStarted(String callId);

    /** Whether it shows that the person said no to that call. May touch the disk. */
    default boolean wasRefused(String callId) {
        return false;
    }
}

package countersign.gate;

/** Which turn of its conversation a call belongs to. */
public sealed interface Turn {
    /** The caller does not tell turns apart, so nothing can be granted for one. */
    Turn UNKNOWN = new Unknown();

    /** Whichever turn is running: for a subagent, and for an agent that announces its turns but does not name them. */
    Turn CURRENT = new Current();

    record Unknown() implements Turn {}

    record Current() implements Turn {}

    /** A turn with another id than the last starts a new one. */
    record Named(String id) implements Turn {}
}

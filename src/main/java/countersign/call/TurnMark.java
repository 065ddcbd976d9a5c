package countersign.call;

/** What a line of an agent's transcript says of the turn. */
public enum TurnMark {
    NONE,
    GOES_ON,
    FINISHED,
    INTERRUPTED
}

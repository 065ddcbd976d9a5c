package countersign.proxy;

/** What came of asking the console. */
public record Ruling(Kind kind, String reason) {
    public enum Kind {
        ALLOW,
        DENY,
        /** The console is away, could not take the call, or handed it back. */
        UNDECIDED
    }
}

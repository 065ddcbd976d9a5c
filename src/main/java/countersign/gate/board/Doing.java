package countersign.gate.board;

/** What a live conversation is doing, the most pressing first. */
public enum Doing {
    WAITING_HERE("Waiting here"),
    QUESTION("Asks in its terminal"),
    PLAN("Plan in its terminal"),
    /** A permission prompt that the console cannot answer, or was told to leave to the agent. */
    PROMPT("Prompt in its terminal"),
    FINISHED("Finished"),
    INTERRUPTED("Interrupted"),
    WORKING("Working"),
    /** It was working when it was last heard, and that is long ago. */
    SILENT("No news"),
    /** It is open, and has been given no prompt yet. */
    READY("Ready");

    private final String words;

    Doing(String words) {
        this.words = words;
    }

    public String words() {
        return words;
    }

    public boolean isInTerminal() {
        return this == QUESTION || this == PLAN || this == PROMPT;
    }

    /** Its place on the board. Those that share one are ordered by time. */
    Doing rank() {
        return isInTerminal() ? QUESTION : this == INTERRUPTED ? FINISHED : this;
    }

    /** Whether a turn is under way. */
    public boolean isInTurn() {
        return this != FINISHED && this != INTERRUPTED && this != READY;
    }
}

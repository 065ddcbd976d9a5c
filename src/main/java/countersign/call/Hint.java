package countersign.call;

/** One of the four MCP tool annotations. */
public enum Hint {
    READ_ONLY("readOnlyHint", false),
    DESTRUCTIVE("destructiveHint", true),
    IDEMPOTENT("idempotentHint", false),
    OPEN_WORLD("openWorldHint", true);

    private final String key;
    private final boolean cautious;

    Hint(String key, boolean cautious) {
        this.key = key;
        this.cautious = cautious;
    }

    public String key() {
        return key;
    }

    /** What to assume of a tool that does not say. */
    public boolean cautious() {
        return cautious;
    }
}

package countersign.call;

/** A call where it is made: everything that a rule can be about. */
public final class Subject {
    private final ToolCall call;
    private final Site site;

    public Subject(ToolCall call, Site site) {
        this.call = call;
        this.site = site;
    }

    public ToolCall call() {
        return call;
    }

    public Site site() {
        return site;
    }
}

package countersign.shell;

/**
 * One member of a list or pipeline.
 *
 * @param prefixed whether {@code !}, {@code time} or {@code coproc} stands before it
 * @param operator what follows it: {@code &&}, {@code |}, a line feed and so on; empty at the end
 */
public record Part(Node node, boolean prefixed, String operator) {

    public Span span() {
        return node.span();
    }

    public boolean pipes() {
        return operator.equals("|") || operator.equals("|&");
    }
}

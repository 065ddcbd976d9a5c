package countersign.shell;

import org.jspecify.annotations.Nullable;

/**
 * One redirection.
 *
 * @param operator without its file descriptor: {@code >}, {@code >&}, {@code <<} and so on
 * @param descriptor what stands before the operator; mostly empty
 * @param input the text of a here-document or here-string
 */
public record Redirection(
        Span span,
        String descriptor,
        String operator,
        Word target,
        @Nullable Word input) {
    /** Whether it only joins or closes streams, and so names no file. */
    public boolean joinsStreams() {
        return operator.endsWith("&") && target.isLiteral() && target.value().matches("\\d*+-?");
    }

    public boolean writes() {
        return operator.contains(">") && !joinsStreams();
    }

    public boolean takesOutput() {
        return operator.contains(">") && (descriptor.isEmpty() || descriptor.equals("1"));
    }

    public boolean givesInput() {
        return operator.startsWith("<") && (descriptor.isEmpty() || descriptor.equals("0"));
    }
}

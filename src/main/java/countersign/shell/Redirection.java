package countersign.shell;

import java.util.Set;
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
    private static final Set<String> STANDARD = Set.of("", "0", "1", "2");

    /** Whether it only joins the standard output streams or ties a standard stream to /dev/null. */
    public boolean isHarmless() {
        if (input != null || !target.isLiteral() || !STANDARD.contains(descriptor)) {
            return false;
        }
        return target.value().equals("/dev/null")
                || (operator.equals(">&")
                        && (target.value().equals("1") || target.value().equals("2")));
    }

    public boolean writes() {
        return operator.contains(">") && !isHarmless();
    }
}

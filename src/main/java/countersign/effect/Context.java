package countersign.effect;

import countersign.shell.Span;
import java.nio.file.Path;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Where a command stands.
 *
 * @param span the command in the call's own text that leads to it
 * @param folders where it may run; empty if that cannot be told
 * @param input what it is fed; null if nothing is
 * @param consumed whether another command gets its output
 */
record Context(Span span, Set<Path> folders, @Nullable Output input, boolean consumed, int depth) {

    Context in(Set<Path> others) {
        return new Context(span, others, input, consumed, depth);
    }

    Context deeper() {
        return new Context(span, folders, input, consumed, depth + 1);
    }

    Context fed(@Nullable Output other) {
        return new Context(span, folders, other, consumed, depth);
    }

    Output inputOrUnseen() {
        return input == null ? Output.UNSEEN : input;
    }
}

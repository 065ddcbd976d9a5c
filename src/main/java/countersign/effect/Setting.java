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
record Setting(Span span, Set<Path> folders, @Nullable Output input, boolean consumed, int depth) {

    Setting in(Set<Path> others) {
        return new Setting(span, others, input, consumed, depth);
    }

    Setting deeper() {
        return new Setting(span, folders, input, consumed, depth + 1);
    }

    Setting fed(@Nullable Output other) {
        return new Setting(span, folders, other, consumed, depth);
    }

    Output inputOrUnseen() {
        return input == null ? Output.UNSEEN : input;
    }
}

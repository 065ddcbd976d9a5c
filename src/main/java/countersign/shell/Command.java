package countersign.shell;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A simple command.
 *
 * @param words the program and its arguments; empty when there are only assignments or redirections
 * @param pipedFrom the simple command whose output it reads
 */
public record Command(
        Span span,
        List<Word> assignments,
        List<Word> words,
        List<Redirection> redirections,
        @Nullable Span pipedFrom) {

    /** The program's name without its folder; empty when there is none. */
    public String program() {
        return words.isEmpty() ? "" : words.getFirst().name();
    }
}

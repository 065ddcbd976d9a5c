package countersign.shell;

import java.util.List;

/**
 * A program with its arguments, as a script runs it directly or through another program.
 *
 * @param span the simple command of the outermost script that leads to it
 * @param words never empty; comma lists in braces are expanded
 */
public record Invocation(Span span, List<Word> words) {
    public String program() {
        return words.getFirst().name();
    }

    /** Whether every word is known before it runs. */
    public boolean isKnown() {
        return words.stream().noneMatch(word -> word.isUnknown() || word.isPattern());
    }
}

package countersign.shell;

import java.util.List;

/**
 * A command that holds lists of commands.
 *
 * @param words a loop's variable and values, a case's subject and patterns, or a function's name
 * @param bodies in the order of the text, so a condition comes before what depends on it
 */
public record Compound(Span span, Kind kind, List<Word> words, List<List<Part>> bodies, List<Redirection> redirections)
        implements Node {

    public enum Kind {
        SUBSHELL,
        GROUP,
        IF,
        /** Also {@code until}, and {@code for} with arithmetic. */
        WHILE,
        /** Also {@code select}. */
        FOR,
        CASE,
        FUNCTION
    }
}

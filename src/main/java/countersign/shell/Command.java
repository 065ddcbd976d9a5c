package countersign.shell;

import java.util.List;

/**
 * A simple command.
 *
 * @param words the program and its arguments; empty when there are only assignments or redirections
 */
public record Command(Span span, List<Word> assignments, List<Word> words, List<Redirection> redirections)
        implements Node {}

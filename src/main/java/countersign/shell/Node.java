package countersign.shell;

import java.util.List;

/** A command, simple or compound. */
public sealed interface Node permits Command, Compound {
    Span span();

    List<Redirection> redirections();
}

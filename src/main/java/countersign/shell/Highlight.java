package countersign.shell;

/** A stretch to colour. Highlights nest: a string may hold a substitution, which holds a program. */
public record Highlight(Kind kind, Span span) {
    public enum Kind {
        PROGRAM,
        OPTION,
        STRING,
        VARIABLE,
        SUBSTITUTION,
        OPERATOR,
        REDIRECTION,
        COMMENT
    }
}

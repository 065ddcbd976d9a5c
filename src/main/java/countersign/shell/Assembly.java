package countersign.shell;

import countersign.shell.Highlight.Kind;
import countersign.shell.Token.Operator;
import countersign.shell.Token.Run;
import java.util.ArrayList;
import java.util.List;

/** Makes the commands and parts of a list from its tokens and their grammar. */
final class Assembly {
    private Assembly() {}

    static List<Part> of(List<Token> tokens, Findings findings) {
        Grammar grammar = Grammar.of(tokens);
        if (grammar.flaw() != null) {
            findings.flaw(grammar.flaw());
        }
        List<Part> parts = new ArrayList<>();
        Part part = null;
        Span pipe = null;
        for (int i = 0; i < tokens.size(); i++) {
            Token token = tokens.get(i);
            Command command = null;
            if (token instanceof Run run) {
                run.redirections.forEach(findings::add);
                if (!grammar.data().get(i)) {
                    command = run.toCommand(pipe);
                    record(command, findings);
                }
                pipe = null;
            } else if (token instanceof Operator operator && operator.isPipe() && i > 0) {
                pipe = tokens.get(i - 1).span();
            }
            if (token instanceof Operator operator
                    && operator.separates()
                    && !grammar.nested().get(i)) {
                if (part != null) {
                    parts.add(new Part(part.span(), part.command(), operator.text()));
                }
                part = null;
            } else if (part == null) {
                part = new Part(token.span(), command, "");
            } else {
                part = new Part(new Span(part.span().start(), token.span().end()), null, "");
            }
        }
        if (part != null) {
            parts.add(part);
        }
        return List.copyOf(parts);
    }

    private static void record(Command command, Findings findings) {
        findings.add(command);
        command.assignments().forEach(word -> findings.add(Kind.VARIABLE, word.span()));
        for (int i = 0; i < command.words().size(); i++) {
            Word word = command.words().get(i);
            if (i == 0 || word.source().startsWith("-")) {
                findings.add(i == 0 ? Kind.PROGRAM : Kind.OPTION, word.span());
            }
        }
    }
}

package countersign.shell;

import countersign.shell.Compound.Kind;
import countersign.shell.Token.Keyword;
import countersign.shell.Token.Operator;
import countersign.shell.Token.Run;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Puts the tokens of a list together into commands. */
final class Grammar {

    private static final Set<String> CLOSERS =
            Set.of("then", "elif", "else", "fi", "do", "done", "esac", "}", ")", ";;", ";&", ";;&");

    private static final class Invalid extends RuntimeException {
        private static final long serialVersionUID = 1L;

        Invalid() {
            super(null, null, false, false);
        }
    }

    private final List<Token> tokens;
    private final Findings findings;
    private int at;
    private int depth;

    private Grammar(List<Token> tokens, Findings findings) {
        this.tokens = tokens;
        this.findings = findings;
    }

    static List<Part> parts(List<Token> tokens, Findings findings) {
        var grammar = new Grammar(tokens, findings);
        try {
            List<Part> parts = grammar.list();
            require(grammar.at == tokens.size());
            return parts;
        } catch (Invalid e) {
            findings.flaw(Script.Flaw.SYNTAX);
            // Every run counts as a command, so that a refusal sees them all.
            return tokens.stream()
                    .filter(Run.class::isInstance)
                    .map(run -> new Part(((Run) run).toCommand(), false, ";"))
                    .toList();
        }
    }

    private List<Part> list() {
        findings.require(++depth <= Script.MAX_DEPTH);
        List<Part> parts = new ArrayList<>();
        boolean owed = false;
        for (skipLines(); at < tokens.size() && !CLOSERS.contains(peek()); skipLines()) {
            boolean prefixed = false;
            while (take("!")) {
                prefixed = true;
            }
            Node node = command();
            if (at < tokens.size() && tokens.get(at) instanceof Operator operator && operator.separates()) {
                at++;
                parts.add(new Part(node, prefixed, operator.text()));
                owed = operator.joins();
            } else {
                parts.add(new Part(node, prefixed, ""));
                owed = false;
                break;
            }
        }
        require(!owed);
        depth--;
        return List.copyOf(parts);
    }

    private Node command() {
        int first = at;
        if (at < tokens.size() && tokens.get(at) instanceof Run run) {
            at++;
            return peek().equals("(") ? function(first, run) : simple(run);
        }
        String opener = peek();
        at++;
        return switch (opener) {
            case "(" -> compound(first, Kind.SUBSHELL, List.of(), List.of(until(")")));
            case "{" -> compound(first, Kind.GROUP, List.of(), List.of(until("}")));
            case "if" -> compound(first, Kind.IF, List.of(), branches());
            case "while", "until" -> compound(first, Kind.WHILE, List.of(), List.of(until("do"), until("done")));
            case "for", "select" -> loop(first, opener.equals("select"));
            case "case" -> cases(first);
            case "function" -> function(first, run());
            default -> throw new Invalid();
        };
    }

    private Command simple(Run run) {
        Command command = run.toCommand();
        command.assignments().forEach(word -> findings.add(Highlight.Kind.VARIABLE, word.span()));
        for (int i = 0; i < command.words().size(); i++) {
            Word word = command.words().get(i);
            if (i == 0 || word.source().startsWith("-")) {
                findings.add(i == 0 ? Highlight.Kind.PROGRAM : Highlight.Kind.OPTION, word.span());
            }
        }
        return command;
    }

    private List<List<Part>> branches() {
        List<List<Part>> bodies = new ArrayList<>();
        do {
            bodies.add(until("then"));
            bodies.add(filled());
        } while (take("elif"));
        if (take("else")) {
            bodies.add(filled());
        }
        require(take("fi"));
        return bodies;
    }

    private Node loop(int first, boolean chosen) {
        Run heading = run();
        require(heading.words.size() == 1);
        List<Word> words = new ArrayList<>(heading.words);
        skipLines();
        boolean listed = take("in");
        if (listed && peek().isEmpty()) {
            words.addAll(run().words);
        }
        if (!listed || chosen) {
            words.add(Word.of(heading.span(), "$@", Word.SPLIT));
        }
        take(";");
        skipLines();
        boolean braced = take("{");
        require(braced || take("do"));
        List<Part> body = until(braced ? "}" : "done");
        return words.getFirst().source().startsWith("((")
                ? compound(
                        first, Kind.WHILE, List.of(), List.of(List.of(new Part(heading.toCommand(), false, "")), body))
                : compound(first, Kind.FOR, words, List.of(body));
    }

    private Node cases(int first) {
        List<Word> words = new ArrayList<>(run().words);
        List<List<Part>> bodies = new ArrayList<>();
        skipLines();
        require(words.size() == 1 && take("in"));
        for (skipLines(); !take("esac"); skipLines()) {
            take("(");
            do {
                words.addAll(run().words);
            } while (take("|"));
            require(take(")"));
            bodies.add(list());
            require(take(";;") || take(";&") || take(";;&") || peek().equals("esac"));
        }
        return compound(first, Kind.CASE, words, bodies);
    }

    private Node function(int first, Run name) {
        require(name.words.size() == 1 && name.redirections.isEmpty());
        if (take("(") && !take(")")) {
            at--;
        }
        skipLines();
        require(!peek().isEmpty() && !peek().equals("function"));
        return compound(first, Kind.FUNCTION, name.words, List.of(List.of(new Part(command(), false, ""))));
    }

    private Node compound(int first, Kind kind, List<Word> words, List<List<Part>> bodies) {
        List<Redirection> redirections = List.of();
        if (at < tokens.size() && tokens.get(at) instanceof Run run && run.words.isEmpty()) {
            redirections = List.copyOf(run.redirections);
            at++;
        }
        var span = new Span(
                tokens.get(first).span().start(), tokens.get(at - 1).span().end());
        return new Compound(span, kind, List.copyOf(words), List.copyOf(bodies), redirections);
    }

    private List<Part> until(String closer) {
        List<Part> parts = filled();
        require(take(closer));
        return parts;
    }

    private List<Part> filled() {
        List<Part> parts = list();
        require(!parts.isEmpty());
        return parts;
    }

    private Run run() {
        if (at < tokens.size() && tokens.get(at++) instanceof Run run && run.redirections.isEmpty()) {
            return run;
        }
        throw new Invalid();
    }

    private void skipLines() {
        while (peek().equals("\n")) {
            at++;
        }
    }

    private boolean take(String text) {
        boolean there = peek().equals(text);
        at += there ? 1 : 0;
        return there;
    }

    /** The next operator or reserved word; empty before a run and at the end. */
    private String peek() {
        return at >= tokens.size()
                ? ""
                : switch (tokens.get(at)) {
                    case Operator operator -> operator.text();
                    case Keyword keyword -> keyword.text();
                    case Run _ -> "";
                };
    }

    private static void require(boolean valid) {
        if (!valid) {
            throw new Invalid();
        }
    }
}

package countersign.shell;

import static java.util.Objects.requireNonNull;

import countersign.shell.Highlight.Kind;
import countersign.shell.Token.Keyword;
import countersign.shell.Token.Operator;
import countersign.shell.Token.Run;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Cuts a list of commands into tokens, up to the end of the text or of the substitution that holds it. */
final class ListReader {
    private static final List<String> OPERATORS =
            List.of("\n", "&&", "||", "|&", ";;&", ";;", ";&", ";", "&", "|", "(", ")");
    private static final List<String> REDIRECTIONS =
            List.of("&>>", "&>", "<<<", "<<-", "<<", "<&", "<>", "<", ">>", ">&", ">|", ">");
    private static final Set<String> RESERVED = Set.of(
            "if",
            "then",
            "elif",
            "else",
            "fi",
            "while",
            "until",
            "do",
            "done",
            "for",
            "select",
            "case",
            "esac",
            "in",
            "function",
            "{",
            "}",
            "!");
    private static final Set<String> OPENERS =
            Set.of("if", "while", "until", "for", "select", "case", "{", "!", "(", "[[");
    private static final Pattern DESCRIPTOR = Pattern.compile("\\d+|\\{[A-Za-z_]\\w*}");

    private final Cursor in;
    private final boolean inSubstitution;
    private final List<Token> tokens = new ArrayList<>();
    private final List<HereDocument> pending = new ArrayList<>();
    /** Each open parenthesis and "case", since the ")" after a case's pattern closes nothing. */
    private final Deque<String> open = new ArrayDeque<>();

    ListReader(Cursor in, boolean inSubstitution) {
        this.in = in;
        this.inSubstitution = inSubstitution;
    }

    List<Part> read() {
        while (in.skipBlanks() && !(inSubstitution && open.isEmpty() && in.peek() == ')')) {
            token();
        }
        in.expect(pending.isEmpty() && (!inSubstitution || in.take(")")));
        return Grammar.parts(tokens, in.findings);
    }

    private void token() {
        int from = in.at();
        if (in.peek() == '#') {
            in.rawUntil('\n');
            in.highlight(Kind.COMMENT, from);
        } else if (WordReader.startsWord(in)) {
            word(from, WordReader.word(in));
        } else if (!redirection(from, "")) {
            if (in.peek() == '(') {
                dropPrelude();
            }
            if (current() == null && in.atArithmetic()) {
                add(WordReader.arithmetic(in));
            } else {
                operator(from);
            }
        }
    }

    private void word(int from, Word word) {
        String text = word.source().replace("\\\n", "");
        if ((in.peek() == '<' || in.peek() == '>') && DESCRIPTOR.matcher(text).matches()) {
            redirection(from, text);
            return;
        }
        if (OPENERS.contains(text)) {
            dropPrelude();
        }
        if (RESERVED.contains(text) && (current() == null || endsHeading(text))) {
            tokens.add(new Keyword(word.span(), text));
            in.highlight(Kind.OPERATOR, from);
            if (text.equals("case")) {
                enter(text);
            } else if (text.equals("esac") && "case".equals(open.peek())) {
                open.pop();
            }
        } else if (text.equals("[[") && current() == null) {
            add(Word.of(word.span(), text, Word.QUOTED));
            condition();
        } else {
            add(word);
        }
    }

    /** Whether the word is reserved after a name, as in "for x in", "for x do" and "function f {". */
    private boolean endsHeading(String text) {
        return tokens.size() >= 2
                && tokens.getLast() instanceof Run run
                && run.words.size() == 1
                && tokens.get(tokens.size() - 2) instanceof Keyword heading
                && switch (heading.text()) {
                    case "for", "select" -> text.equals("in") || text.equals("do") || text.equals("{");
                    case "case" -> text.equals("in");
                    case "function" -> OPENERS.contains(text);
                    default -> false;
                };
    }

    /** "time" and "coproc" read as programs, except before a compound command, where they count as "!". */
    private void dropPrelude() {
        Run run = current();
        if (run != null && !run.words.isEmpty() && run.words.size() <= 2) {
            String first = run.words.getFirst().source();
            String last = run.words.getLast().source();
            if (first.equals("coproc") || (first.equals("time") && (last.equals("time") || last.startsWith("-")))) {
                tokens.set(tokens.size() - 1, new Keyword(run.span(), "!"));
            }
        }
    }

    /** Operators are plain text up to "]]". */
    private void condition() {
        while (in.skipBlanks()) {
            if (!WordReader.startsWord(in)) {
                in.next();
                continue;
            }
            Word word = WordReader.word(in);
            add(word);
            if (word.source().equals("]]")) {
                return;
            }
        }
        in.expect(false);
    }

    private void operator(int from) {
        in.findings.count(1);
        String text = requireNonNull(in.takeAny(OPERATORS));
        tokens.add(new Operator(in.span(from), text));
        if (text.equals("\n")) {
            pending.forEach(document -> document.read(in, inSubstitution));
            pending.clear();
            return;
        }
        in.highlight(Kind.OPERATOR, from);
        if (text.equals("(")) {
            enter(text);
        } else if (text.equals(")") && "(".equals(open.peek())) {
            open.pop();
        }
    }

    private boolean redirection(int from, String descriptor) {
        String operator = in.takeAny(REDIRECTIONS);
        if (operator == null) {
            return false;
        }
        in.highlight(Kind.REDIRECTION, from);
        in.expect(in.skipBlanks() && WordReader.startsWord(in) && in.peek() != '#');
        // The "-" that closes a descriptor is a token by itself, whatever follows it.
        int dash = in.at();
        Word target =
                operator.endsWith("&") && in.take("-") ? Word.of(in.span(dash), "-", Word.BARE) : WordReader.word(in);
        Run run = runTo(in.span(from));
        run.redirectsBoth |= operator.startsWith("&");
        run.redirections.add(new Redirection(
                in.span(from), descriptor, operator, target, operator.startsWith("<<") ? target : null));
        if (operator.equals("<<") || operator.equals("<<-")) {
            pending.add(new HereDocument(run.redirections, run.redirections.size() - 1));
        }
        return true;
    }

    private void enter(String what) {
        open.push(what);
        in.findings.require(open.size() <= Script.MAX_DEPTH);
    }

    private void add(Word word) {
        Run run = runTo(word.span());
        // To a plain sh, "a &>/dev/null b" is two commands.
        in.expect(!run.redirectsBoth);
        run.words.add(word);
    }

    private Run runTo(Span last) {
        Run run = current();
        if (run == null) {
            run = new Run(last);
            tokens.add(run);
        }
        run.extendTo(last);
        return run;
    }

    private @Nullable Run current() {
        return !tokens.isEmpty() && tokens.getLast() instanceof Run run ? run : null;
    }
}

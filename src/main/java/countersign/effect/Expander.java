package countersign.effect;

import static java.util.Objects.requireNonNullElse;

import countersign.effect.program.Usage;
import countersign.shell.Braces;
import countersign.shell.Expansion;
import countersign.shell.Part;
import countersign.shell.Span;
import countersign.shell.Word;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Fills in the words of one command as the shell would, as far as their values are known. */
final class Expander {

    static final Word NUMBER = Word.of(new Span(0, 0), "*", Word.NUMBER);

    private static final int MAX_VALUE = 1 << 16;
    private static final Pattern VARIABLE =
            Pattern.compile("\\$(?:(\\w++|[?$!#@*-])|\\{(\\w++|[?$!#@*])(.*)})", Pattern.DOTALL);
    private static final Pattern COUNT =
            Pattern.compile("\\$\\{(#\\w*+(\\[[@*]])?|(PIPESTATUS|pipestatus)\\[(\\d++|[@*])])}");

    /** All else after a name may assign to it, or evaluate arithmetic and so run code. */
    private static final Pattern HARMLESS_SUFFIX =
            Pattern.compile("(\\[(\\d++|[@*])])?((:?[-+?]|[#%/^,]).*|(: ?-?\\d++){1,2})?", Pattern.DOTALL);

    private static final Pattern SEQUENCE = Pattern.compile("\\{\\d++\\.\\.\\d++(\\.\\.\\d++)?}");
    private static final Pattern OPERAND = Pattern.compile("(?<![\\w#])([A-Za-z_]\\w*+)(\\s*+=(?!=))?");
    private static final Pattern ASSIGNS = Pattern.compile("(?<![=!<>])=(?!=)|<<=|>>=|\\+\\+|--");
    private static final Pattern ASSIGNMENT = Pattern.compile("[A-Za-z_]\\w*+\\+?=");
    private static final Set<String> NUMBERS =
            Set.of("?", "$", "!", "#", "RANDOM", "SECONDS", "UID", "EUID", "PPID", "LINENO");

    private final Reading reading;
    private final Step shell;
    private final BiFunction<List<Part>, ShellState, Output> substitution;
    ShellState state;

    /** What the shell does on the way is added to {@code shell}. */
    Expander(Reading reading, ShellState state, Step shell, BiFunction<List<Part>, ShellState, Output> substitution) {
        this.reading = reading;
        this.state = state;
        this.shell = shell;
        this.substitution = substitution;
    }

    static boolean isNumber(@Nullable Word word) {
        return word != null && word.asCode().matches("-?\\d{1,18}");
    }

    static boolean isAssignment(Word word) {
        return word.value().indexOf('=') > 0
                && ASSIGNMENT.matcher(word.source()).lookingAt();
    }

    List<Word> words(List<Word> written) {
        List<Word> all = new ArrayList<>(written.size());
        for (Word word : written) {
            for (Word each : Braces.expand(word.expansions().isEmpty() ? List.of(word) : filled(word, true))) {
                all.add(withHome(withSequence(each)));
            }
        }
        return all;
    }

    /** Without splitting or matching, as in an assignment or a here-document. */
    Word single(Word word) {
        return withHome(word.expansions().isEmpty() ? word : filled(word, false).getFirst())
                .marked(Word.BARE, Word.QUOTED);
    }

    /** Bash evaluates a variable's text as arithmetic in turn, and an index in that text can run a command. */
    void arithmetic(Expansion expansion) {
        String text = expansion.text();
        boolean safe = true;
        for (Expansion inner : expansion.inner()) {
            safe &= isNumber(first(valueOf(inner)));
            text = text.replace(inner.text(), "0");
        }
        boolean assigns = ASSIGNS.matcher(text).find();
        for (Matcher operand = OPERAND.matcher(text); operand.find(); ) {
            String name = operand.group(1);
            safe &= (operand.group(2) != null
                            && !text.substring(0, operand.start()).matches("(?s).*[?&|].*"))
                    || isNumber(variable(name));
            safe &= !assigns || Variables.isOrdinary(name, reading);
            state = assigns ? state.with(name, NUMBER) : state;
        }
        if (!safe || text.substring(2).matches("(?s).*[\\[`$\"'\\\\].*")) {
            evaluates(expansion.text());
        }
    }

    private void evaluates(String text) {
        shell.effects.add(Effect.of(EffectKind.CODE, text));
        reading.unread(Word.literal(text), state.folders());
    }

    private List<Word> filled(Word word, boolean splitting) {
        List<Word> words = new ArrayList<>();
        var value = new StringBuilder();
        var marks = new StringBuilder();
        boolean pieces = false;
        int from = 0;
        for (Expansion expansion : word.expansions()) {
            value.append(word.value(), from, expansion.start());
            marks.append(word.marks(), from, expansion.start());
            from = expansion.end();
            boolean splits = splitting && word.marks().charAt(expansion.start()) == Word.SPLIT;
            List<Word> values = valueOf(expansion);
            boolean several = !expansion.commands().isEmpty()
                    && values.stream().anyMatch(each -> each.marks().indexOf(Word.FOUND) >= 0);
            boolean alone = expansion.text().length() == word.value().length();
            // Braces are expanded first, and may change a variable's name.
            boolean braced = word.bare('{', 0) >= 0 && !expansion.text().endsWith("}");
            if (values.isEmpty() || braced || (several && !(alone && splits)) || value.length() > MAX_VALUE) {
                value.append(expansion.text());
                marks.repeat(
                        splits ? Word.SPLIT : Word.UNKNOWN, expansion.text().length());
                continue;
            }
            values.subList(1, values.size())
                    .forEach(more -> words.add(new Word(word.span(), word.source(), more.value(), more.marks())));
            Word known = values.getFirst();
            for (int i = 0; i < known.value().length(); i++) {
                char c = known.value().charAt(i);
                char mark = known.marks().charAt(i);
                pieces |= splits && (mark == Word.MATCHED || mark == Word.FOUND);
                if (splits && " \t\n".indexOf(c) >= 0) {
                    flush(word, value, marks, words, false);
                } else {
                    value.append(c);
                    marks.append(
                            !splits
                                    ? mark
                                    : mark == Word.UNKNOWN
                                            ? Word.SPLIT
                                            : mark == Word.QUOTED && "*?[".indexOf(c) >= 0 ? Word.BARE : mark);
                }
            }
        }
        value.append(word.value(), from, word.value().length());
        marks.append(word.marks(), from, word.value().length());
        flush(
                word,
                value,
                marks,
                words,
                !splitting || (words.isEmpty() && word.source().matches("(?s).*[\"'].*")));
        if (pieces) {
            words.add(Usage.pieces());
        }
        return words;
    }

    private static void flush(
            Word word, StringBuilder value, StringBuilder marks, List<Word> words, boolean evenEmpty) {
        if (evenEmpty || !value.isEmpty()) {
            words.add(new Word(word.span(), word.source(), value.toString(), marks.toString()));
        }
        value.setLength(0);
        marks.setLength(0);
    }

    /** Empty if it is not known; several if it is lines that match any of them. */
    private List<Word> valueOf(Expansion expansion) {
        String text = expansion.text();
        if (!expansion.commands().isEmpty()) {
            Output output = substitution.apply(expansion.commands(), state);
            Word only = output.onlyText();
            if (text.startsWith("<") || text.startsWith(">")) {
                output.texts().forEach(each -> reading.unread(each, state.folders()));
                return List.of(Word.literal("/dev/fd/63"));
            }
            return only == null ? output.lines() : List.of(only.slice(0, withoutFinalBreaks(only.value())));
        }
        if (text.startsWith("$((") || text.startsWith("$[")) {
            arithmetic(expansion);
            return List.of(NUMBER);
        }
        List<Word> inner = expansion.inner().stream()
                .flatMap(each -> valueOf(each).stream())
                .toList();
        if (COUNT.matcher(text).matches()) {
            return List.of(NUMBER);
        }
        Matcher variable = VARIABLE.matcher(text);
        if (!variable.matches()
                || !HARMLESS_SUFFIX
                        .matcher(requireNonNullElse(variable.group(3), ""))
                        .matches()) {
            if (text.length() > 1 && (!text.startsWith("(") || text.contains("]"))) {
                evaluates(text);
            }
            return List.of();
        }
        String name = requireNonNullElse(variable.group(1), variable.group(2));
        String suffix = requireNonNullElse(variable.group(3), "");
        Word value = variable(name);
        if (value == null && !suffix.startsWith(":+") && !suffix.startsWith("+") && Variables.isSecret(name)) {
            shell.effects.add(Effect.of(EffectKind.SECRET, "$" + name));
        }
        if (value == null && name.equals("TMPDIR") && suffix.equals(":-/tmp") && inner.isEmpty()) {
            return List.of(Word.literal("/tmp"));
        }
        return value != null
                        && (suffix.isEmpty()
                                || (suffix.startsWith(":-") && !value.value().isEmpty()))
                ? List.of(value)
                : List.of();
    }

    private @Nullable Word variable(String name) {
        if (name.equals("PWD") && state.folders().size() == 1) {
            return Word.literal(state.folders().iterator().next().toString());
        }
        return NUMBERS.contains(name) ? NUMBER : state.variables().get(name);
    }

    private static Word withSequence(Word word) {
        int brace = word.bare('{', 0);
        Matcher sequence = brace < 0
                ? null
                : SEQUENCE.matcher(word.value()).region(brace, word.value().length());
        return sequence == null || !sequence.lookingAt()
                ? word
                : word.slice(0, brace)
                        .plus(NUMBER)
                        .plus(word.slice(sequence.end(), word.value().length()));
    }

    private Word withHome(Word word) {
        int tilde = word.bare('~', 0);
        if (tilde < 0) {
            return word;
        }
        if (tilde > 0 && !(isAssignment(word) && word.value().charAt(tilde - 1) == '=')) {
            return withoutTildes(word);
        }
        int end = (word.value() + "/").indexOf('/', tilde);
        Word home = end == tilde + 1 ? state.variables().get("HOME") : null;
        Word start = home != null ? home : Word.of(word.span(), word.value().substring(tilde, end), Word.UNKNOWN);
        return withoutTildes(word.slice(0, tilde)
                .plus(start)
                .plus(word.slice(end, word.value().length())));
    }

    private static Word withoutTildes(Word word) {
        char[] marks = word.marks().toCharArray();
        for (int at = word.bare('~', 0); at >= 0; at = word.bare('~', at + 1)) {
            marks[at] = at > 0 && word.value().charAt(at - 1) == ':' && isAssignment(word) ? Word.UNKNOWN : Word.QUOTED;
        }
        return new Word(word.span(), word.source(), word.value(), new String(marks));
    }

    private static int withoutFinalBreaks(String text) {
        int end = text.length();
        while (end > 0 && text.charAt(end - 1) == '\n') {
            end--;
        }
        return end;
    }

    private static @Nullable Word first(List<Word> words) {
        return words.size() == 1 ? words.getFirst() : null;
    }
}

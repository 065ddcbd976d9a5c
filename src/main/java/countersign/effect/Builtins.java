package countersign.effect;

import static java.util.Objects.requireNonNull;

import countersign.effect.ScriptReader.Flow;
import countersign.effect.program.Role;
import countersign.effect.program.Usage;
import countersign.shell.Command;
import countersign.shell.Word;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads one simple command, and follows those that change the shell itself: its folder and its variables. */
final class Builtins {

    private static final Set<String> DECLARING = Set.of("export", "declare", "typeset", "local", "readonly");
    private static final Pattern COMPARISON = Pattern.compile("-(eq|ne|lt|le|gt|ge)");
    private static final Pattern FILE_TEST = Pattern.compile("-([a-hkprsuwxGLNOS]|nt|ot|ef)");
    private static final Pattern OPERATOR = Pattern.compile("[=!]=?|-(eq|ne|lt|le|gt|ge)");
    private static final Pattern SHELL_OPTION = Pattern.compile("[-+][euxvoE]++|pipefail|errexit|nounset|xtrace");

    private final Reading reading;
    private final Expander expander;
    private final Context context;
    private Step step;
    private boolean interrupts;

    Builtins(Reading reading, Expander expander, Context context) {
        this.reading = reading;
        this.expander = expander;
        this.context = context;
        this.step = new Step(Step.Kind.SHELL, context.span(), List.of(), context.folders());
    }

    Step step() {
        return step;
    }

    /** Whether it leaves a round of a loop early. */
    boolean interrupts() {
        return interrupts;
    }

    Flow read(Command command) {
        List<Word> written = command.words();
        if (written.isEmpty()) {
            step = new Step(Step.Kind.VARIABLES, context.span(), command.assignments(), context.folders());
            command.assignments().forEach(word -> assign(expander.single(word), false));
            return Flow.to(expander.state);
        }
        if (written.getFirst().source().startsWith("((")) {
            expander.arithmetic(written.getFirst().expansions().getFirst());
            return Flow.to(expander.state);
        }
        String first = written.getFirst().source();
        List<Word> words = new ArrayList<>();
        for (Word word : written) {
            boolean whole = first.equals("[[") || (DECLARING.contains(first) && Expander.isAssignment(word));
            words.addAll(whole ? List.of(expander.single(word)) : expander.words(List.of(word)));
        }
        List<Word> assignments =
                command.assignments().stream().map(expander::single).toList();
        if (words.isEmpty()) {
            step.written = assignments.isEmpty() ? written : List.of();
            assignments.forEach(word -> assign(word, false));
            return Flow.to(expander.state);
        }
        Flow flow = run(words, written);
        step.written = written;
        if (!assignments.isEmpty()) {
            wrap(assignments, command);
        }
        return assignments.isEmpty()
                ? flow
                : new Flow(forget(flow.ok(), assignments), forget(flow.failed(), assignments), flow.output());
    }

    private Flow run(List<Word> words, List<Word> written) {
        List<Word> arguments = words.subList(1, words.size());
        String name = words.getFirst().isLiteral() ? words.getFirst().value() : "";
        boolean sets = DECLARING.contains(name) || name.equals("unset") || name.equals("read");
        step = new Step(sets ? Step.Kind.VARIABLES : Step.Kind.PROGRAM, context.span(), words, context.folders());
        switch (name) {
            case "cd", "pushd" -> {
                return enter(arguments);
            }
            case "popd" -> {
                return Flow.to(
                        arguments.isEmpty()
                                ? expander.state.or(expander.state.in(Set.copyOf(reading.folders)))
                                : expander.state.in(Set.of()));
            }
            case "exit" -> {
                return Flow.to(
                        arguments.size() > 1 || arguments.stream().anyMatch(Word::splits) ? expander.state : null);
            }
            case "break", "continue", "return" -> interrupts = true;
            case "export", "declare", "typeset", "local", "readonly" -> declare(name, arguments);
            case "unset" ->
                arguments.stream().filter(word -> !word.value().equals("-v")).forEach(word -> set(word, null));
            case "read" -> readLine(arguments);
            case "set" -> options(arguments);
            case "test", "[", "[[" ->
                test(arguments, written.getFirst().source().equals("[["));
            default -> {
                step = ProgramReader.read(reading, words, context);
                ShellState after = step.withInner().stream().anyMatch(each -> each.changesShell)
                        ? ShellState.UNKNOWN
                        : expander.state;
                return new Flow(after, after, step.output);
            }
        }
        return Flow.to(expander.state);
    }

    private void wrap(List<Word> assignments, Command command) {
        Step inner = step;
        inner.at = assignments.size();
        step = new Step(
                Step.Kind.VARIABLES,
                context.span(),
                Stream.concat(assignments.stream(), inner.words().stream()).toList(),
                context.folders());
        step.written = Stream.concat(command.assignments().stream(), command.words().stream())
                .toList();
        step.inner.add(inner);
        for (Word assignment : assignments) {
            if (!(inner.name().equals("read") && assignment.value().startsWith("IFS="))) {
                Variables.assign(assignment, true, step, reading);
            }
        }
    }

    /** Before some builtins, some shells keep the variables. */
    private static @Nullable ShellState forget(@Nullable ShellState state, List<Word> assignments) {
        ShellState left = state;
        for (Word assignment : assignments) {
            left = left == null ? null : left.with(assignment.value().split("\\W", 2)[0], null);
        }
        return left;
    }

    private Flow enter(List<Word> arguments) {
        step.onlyMoves = true;
        ShellState before = expander.state;
        List<Word> targets = arguments.stream()
                .dropWhile(word -> word.value().matches("-[LP-]"))
                .toList();
        Word target = arguments.isEmpty() && step.name().equals("cd")
                ? before.variables().get("HOME")
                : targets.size() == 1 ? targets.getFirst() : null;
        boolean known = target != null
                && !target.value().startsWith("-")
                && !target.value().startsWith("+");
        Set<Path> folders = new PathReader(reading, step)
                .folders(known ? requireNonNull(target) : Word.of(context.span(), "-", Word.UNKNOWN));
        return new Flow(before.in(folders), before, Output.UNSEEN);
    }

    private void declare(String name, List<Word> arguments) {
        if (arguments.stream().allMatch(word -> word.value().startsWith("-")) && !reading.open) {
            step.add(EffectKind.SECRET);
        }
        for (Word word : arguments) {
            if (word.value().equals("-a") || word.value().equals("-r")) {
                continue;
            }
            boolean valued = word.value().contains("=");
            Word known = valued ? null : expander.state.variables().get(word.value());
            assign(known == null ? word : word.plus(Word.literal("=")).plus(known), name.equals("export"));
            // It may fail, or keep later assignments from working.
            if (!name.equals("export")) {
                step.block("it declares a variable");
            }
        }
    }

    private void assign(Word assignment, boolean exported) {
        Variables.assign(assignment, exported, step, reading);
        String name = assignment.value().split("\\W", 2)[0];
        boolean plain = assignment.value().startsWith(name + "=");
        expander.state = expander.state.with(
                name,
                plain ? assignment.slice(name.length() + 1, assignment.value().length()) : null);
    }

    private void set(Word name, @Nullable Word value) {
        Variables.assign(name, false, step, reading);
        expander.state = name.isLiteral()
                ? expander.state.with(name.value(), value)
                : new ShellState(Map.of(), expander.state.folders());
    }

    private void readLine(List<Word> arguments) {
        List<Word> names = new ArrayList<>();
        boolean whole = true;
        for (int i = 0; i < arguments.size(); i++) {
            String text = arguments.get(i).value();
            if (arguments.get(i).isLiteral()
                    && text.matches("-[rs]*+[dtnNpu]")
                    && i + 1 < arguments.size()
                    && !arguments.get(i + 1).splits()) {
                whole &= arguments.get(++i).value().isEmpty();
            } else if (!text.matches("-[rsa]++")) {
                names.add(arguments.get(i));
            } else {
                whole &= !text.contains("a");
            }
        }
        List<Word> lines = context.inputOrUnseen().lines();
        boolean known = whole && names.size() == 1 && lines.size() == 1;
        (names.isEmpty() ? List.of(Word.literal("REPLY")) : names)
                .forEach(name -> set(name, known ? lines.getFirst() : null));
    }

    private void options(List<Word> arguments) {
        if (arguments.isEmpty() && !reading.open) {
            step.add(EffectKind.SECRET);
        }
        if (!arguments.stream()
                .allMatch(word ->
                        word.isLiteral() && SHELL_OPTION.matcher(word.value()).matches())) {
            step.block("it changes how the shell reads what follows");
        }
    }

    /** {@code -v} evaluates an index, and so does a comparison of numbers in double brackets. */
    private void test(List<Word> all, boolean doubled) {
        List<Word> words = step.name().equals("test") || all.isEmpty() ? all : all.subList(0, all.size() - 1);
        step.add(EffectKind.READ);
        for (int i = 0; i < words.size(); i++) {
            Word word = words.get(i);
            String before = i == 0 ? "" : words.get(i - 1).value();
            String after = i + 1 < words.size() ? words.get(i + 1).value() : "";
            boolean compared = COMPARISON.matcher(before).matches()
                    || COMPARISON.matcher(after).matches();
            boolean mayBeOperator = !word.startsLiterally(2)
                    && !Expander.isNumber(word)
                    && (word.value().startsWith("-") || !word.startsLiterally(1))
                    && i + 1 < words.size()
                    && !OPERATOR.matcher(after).matches()
                    && !after.matches("-[ao]");
            if (word.value().matches("-[vR]")
                    || (doubled
                            ? compared && !Expander.isNumber(word)
                            : mayBeOperator || word.splits() || Usage.isPieces(word) || (word.bare('*', 0) == 0))) {
                step.add(EffectKind.CODE);
                reading.unread(words, step.folders());
            } else if (FILE_TEST.matcher(before).matches() && (!before.equals("-a") || i == 1)) {
                new PathReader(reading, step).read(Role.LIST, word);
            }
        }
    }
}

package countersign.advice;

import countersign.call.Subject;
import countersign.call.ToolCall;
import countersign.effect.CallSecrets;
import countersign.effect.Effect;
import countersign.effect.EffectKind;
import countersign.effect.Effects;
import countersign.effect.Step;
import countersign.effect.program.Role;
import countersign.effect.program.Trait;
import countersign.effect.program.Usage;
import countersign.policy.Entries;
import countersign.policy.command.Spelling;
import countersign.shell.Script;
import countersign.shell.Word;
import countersign.text.Secrets;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Which first words of a command make a sensible prefix, and which leave it free to do anything. */
final class Prefixes {

    private static final int MAX_LENGTH = 200;
    static final Set<Role> NAMES_WHAT_RUNS = EnumSet.of(Role.TASK, Role.PROGRAM, Role.SHELL_PROGRAM);
    private static final Set<Role> RUNS = EnumSet.of(
            Role.TASK,
            Role.PROGRAM,
            Role.SHELL_PROGRAM,
            Role.COMMAND,
            Role.FED,
            Role.ELSEWHERE,
            Role.JOINED,
            Role.SCRIPT);

    private Prefixes() {}

    /** The program, its subcommands, and the script or the command that it runs. */
    static List<Word> of(Step step) {
        Usage usage = step.usage();
        List<Word> words = step.words();
        int length = Math.min(length(step), words.size());
        int dropped = usage == null || length < usage.named()
                ? 0
                : words.size() - step.plain().size();
        return dropped > 0 ? step.plain().subList(0, length - dropped) : words.subList(0, length);
    }

    /** The same, and the options that make it dangerous. */
    static List<Word> toRefuse(Step step) {
        List<Word> prefix =
                new ArrayList<>(of(step).stream().takeWhile(Word::isLiteral).toList());
        List<Word> options = step.words().stream()
                .skip(length(step))
                .filter(word -> word.isLiteral() && word.value().matches("--?[a-zA-Z][\\w-]*+"))
                .limit(Script.MAX_DEPTH)
                .toList();
        for (Word option : step.usage() == null || prefix.isEmpty() ? List.<Word>of() : options) {
            Set<EffectKind> before = dangers(Spelling.strict(prefix));
            prefix.add(option);
            if (before.containsAll(dangers(Spelling.strict(prefix)))) {
                prefix.removeLast();
            }
        }
        return prefix;
    }

    /** Some secrets are known only by the words around them, so the whole command is masked. */
    static boolean canStore(List<Word> start, Step step, Subject subject) {
        String text = Spelling.strict(start);
        if (start.isEmpty() || text.length() > MAX_LENGTH || !start.stream().allMatch(Word::isLiteral)) {
            return false;
        }
        String whole = Spelling.strict(step.words());
        String masked = CallSecrets.mask(new Subject(ToolCall.ofCommand(whole), subject.site()))
                .path("command")
                .stringValue();
        String shown = Secrets.maskedStart(masked, 2 * MAX_LENGTH);
        return Secrets.mask(text).equals(text)
                && (shown.startsWith(text) || (!whole.startsWith(text) && shown.equals(whole)));
    }

    /**
     * Whether further words can make a command that starts like this run whatever they say.
     *
     * @param dangersToo whether those words may add dangers, as they may for a glob
     */
    static boolean runsAnything(String words, boolean dangersToo) {
        Effects own = Entries.alone(words);
        List<Step> steps = Stream.concat(
                        own.allSteps().stream(), own.guesses().stream().filter(Step::isElsewhere))
                .toList();
        return Script.words(words).isEmpty()
                || steps.stream().anyMatch(step -> {
                    Usage usage = step.usage();
                    boolean openEnded = usage != null
                            && step.inner().isEmpty()
                            && ((usage.wantsSubcommand() && step.has(EffectKind.RUN))
                                    || usage.rolesToCome().stream().anyMatch(RUNS::contains));
                    boolean risky = dangersToo
                            && usage != null
                            && usage.path().size() == 1
                            && usage.hasRiskyOptions()
                            && !step.has(EffectKind.BUILD)
                            && !step.has(EffectKind.RUN);
                    return openEnded
                            || risky
                            || step.has(EffectKind.CODE)
                            || (step.has(EffectKind.DESTROY)
                                    && usage != null
                                    && usage.path().size() == 1
                                    && usage.operands().isEmpty());
                });
    }

    /** Whether it ends processes. Only all its words say which. */
    static boolean kills(Step step) {
        return step.withInner().stream()
                .flatMap(each -> Stream.concat(Stream.of(each), each.guesses().stream()))
                .map(Step::usage)
                .anyMatch(usage -> usage != null && usage.has(Trait.KILLS));
    }

    private static Set<EffectKind> dangers(String words) {
        return Entries.alone(words).list().stream()
                .map(Effect::kind)
                .filter(EffectKind::isDanger)
                .collect(Collectors.toSet());
    }

    private static int length(Step step) {
        Usage usage = step.usage();
        int length = step.kind() == Step.Kind.VARIABLES && step.inner().isEmpty()
                ? step.words().size()
                : usage == null
                        ? (step.inner().isEmpty() ? leading(step.words(), 1) : 1)
                        : usage.hasUnknownOperands() && (usage.has(Trait.VERBS) || !step.has(EffectKind.PUBLISH))
                                ? leading(step.words(), usage.named())
                                : usage.named();
        for (Usage.Use use : usage == null ? List.<Usage.Use>of() : usage.uses()) {
            length = NAMES_WHAT_RUNS.contains(use.role()) ? Math.max(length, use.at() + 1) : length;
        }
        for (Step inner :
                Stream.concat(step.inner().stream(), step.guesses().stream()).toList()) {
            boolean follows = inner.at() < step.words().size()
                    && !inner.words().isEmpty()
                    && inner.written().isEmpty() != (step.kind() == Step.Kind.VARIABLES);
            if (follows && (step.inner().contains(inner) || inner.isElsewhere() || inner.at() < length)) {
                length = Math.max(length, inner.at() + length(inner));
            }
        }
        return length;
    }

    /** What is not known may do anything by its next word, so it keeps all up to the end of its subcommands. */
    private static int leading(List<Word> words, int from) {
        if (words.isEmpty()) {
            return 0;
        }
        String program = words.getFirst().value();
        boolean script = from == 1 && (program.contains("/") || program.contains("."));
        if (script
                && (words.size() == 1
                        || !(Effects.isSubcommand(words.get(1))
                                || words.get(1).value().matches("--help|--version|-[hvV]")))) {
            return 1;
        }
        int end = from;
        while (end < words.size() && !Effects.isSubcommand(words.get(end))) {
            end++;
        }
        for (int first = end; end < words.size() && Effects.isSubcommand(words.get(end)); end++) {
            boolean last = end + 1 == words.size() || !Effects.isSubcommand(words.get(end + 1));
            if (end > first && last && words.get(end).value().matches(".*\\d.*")) {
                break;
            }
        }
        return end;
    }
}

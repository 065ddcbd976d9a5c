package countersign.policy.index;

import static countersign.policy.command.Meaning.program;
import static java.util.function.Predicate.not;

import countersign.effect.EffectKind;
import countersign.effect.program.Programs;
import countersign.effect.program.Role;
import countersign.effect.program.Row;
import countersign.effect.program.Trait;
import countersign.effect.program.Usage;
import countersign.policy.Rule;
import countersign.policy.command.Assignments;
import countersign.policy.command.CommandTexts;
import countersign.shell.Word;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The command that a refusal is about.
 *
 * @param assignments the variables that a call has to set
 * @param privileged whether a call has to act as another user
 * @param guessed whether the rule says so only indirectly, so that a match holds a call and refuses none
 */
record RefusedCommand(
        Rule rule, List<Word> words, List<Word> assignments, boolean privileged, boolean exact, boolean guessed) {
    private static final Set<String> RUN = Set.of("run", "exec", "x", "dlx");
    private static final Set<Role> FILES = Set.of(Role.PROGRAM, Role.SHELL_PROGRAM);

    /** As it is written, and without its variables if it has any: a call may set them anywhere. */
    static List<RefusedCommand> of(Rule rule, List<Word> words, boolean exact, boolean guessed) {
        if (words.isEmpty()) {
            return List.of();
        }
        var written = new RefusedCommand(rule, words, List.of(), false, exact, guessed);
        if (words.stream().noneMatch(Assignments::is)) {
            return List.of(written);
        }
        List<Word> command = words.stream()
                .filter(not(Assignments::is))
                .dropWhile(word -> word.name().equals("env"))
                .toList();
        List<Word> assignments = words.stream().filter(Assignments::is).toList();
        return command.isEmpty()
                ? List.of(written)
                : List.of(written, new RefusedCommand(rule, command, assignments, false, exact, true));
    }

    /** Whether {@link #started} can find anything behind this program. Asking spares the parsing of most rules. */
    static boolean startsOthers(String program) {
        Row row = Programs.standard().named(program);
        return row != null
                && Stream.concat(
                                Stream.of(row),
                                row.children().stream()
                                        .filter(child ->
                                                RUN.contains(child.path().getLast())))
                        .anyMatch(each -> each.has(Trait.LAUNCHER)
                                || each.has(Trait.RUNNER)
                                || each.has(EffectKind.PRIVILEGE)
                                || each.operands().stream().anyMatch(FILES::contains));
    }

    String name() {
        return words.getFirst().name();
    }

    /** A refusal of {@code npx prisma migrate reset} or {@code bash deploy.sh} is most likely about what is started, and not how. */
    Stream<RefusedCommand> started() {
        Usage usage = Usage.ofPattern(words);
        if (usage == null) {
            return Stream.empty();
        }
        boolean asOther = usage.effects().contains(EffectKind.PRIVILEGE);
        return usage.uses().stream()
                .filter(use -> (use.role() == Role.COMMAND || FILES.contains(use.role()))
                        && use.word().equals(words.get(use.at())))
                .map(use -> new RefusedCommand(
                        rule, words.subList(use.at(), words.size()), assignments, asOther, exact, true));
    }

    /** Whether the call has what the rule asks for besides the command. */
    boolean appliesIn(CommandTexts call) {
        return (assignments.isEmpty() || call.assignments().mayInclude(assignments))
                && (!privileged || call.isPrivileged());
    }
}

package countersign.policy.index;

import static countersign.policy.command.Meaning.program;
import static java.util.Objects.requireNonNull;

import countersign.effect.Step;
import countersign.effect.place.Places;
import countersign.effect.program.Programs;
import countersign.effect.program.Usage;
import countersign.policy.Rule;
import countersign.policy.command.CommandTexts;
import countersign.policy.command.Meaning;
import countersign.policy.command.Resemblance;
import countersign.policy.command.Sweep;
import countersign.shell.Script;
import countersign.shell.Word;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Refused commands, filed to find those that say the same with other spellings of their options, or in another order. */
public final class MeaningIndex {

    /** How agents' own rules say "and so on". Such a rule was most likely meant as a prefix. */
    private static final Pattern TRAILING_STAR = Pattern.compile("[ :]\\*$");

    public enum Likeness {
        NONE,
        POSSIBLE,
        CERTAIN
    }

    private final Map<String, List<RefusedCommand>> byName = new HashMap<>();

    /** By program, then by a word that any match must have. Worked out when a call first runs the program. */
    private final Map<String, Map<String, List<RefusedMeaning>>> filed = new ConcurrentHashMap<>();

    private volatile @Nullable Map<String, List<RefusedCommand>> byProgram;
    private volatile @Nullable List<String> inTable;

    void add(Rule rule, String pattern, boolean exact) {
        add(rule, Script.words(pattern), exact, false);
        if (!exact || pattern.endsWith(":*")) {
            addStarred(rule, pattern);
        }
    }

    void addStarred(Rule rule, String pattern) {
        Matcher star = TRAILING_STAR.matcher(pattern);
        if (star.find()) {
            add(rule, Script.words(star.replaceFirst("")), false, true);
        }
    }

    /** Its masked words could be any, so a match is never certain. */
    void addMasked(Rule rule, String command) {
        add(rule, Script.words(command), false, true);
    }

    /** A rule that the step is at least this likely to fall under. */
    public @Nullable Rule find(Step step, CommandTexts texts, Likeness least, Places places) {
        if (byName.isEmpty() || step.words().isEmpty() || step.kind() != Step.Kind.PROGRAM) {
            return null;
        }
        Usage usage = step.usage();
        String program = usage != null
                ? usage.path().getFirst()
                : program(step.words().getFirst().name());
        if (!programs().containsKey(program)) {
            return null;
        }
        Map<String, List<RefusedMeaning>> byTerm = filed.computeIfAbsent(program, this::file);
        Meaning strict = texts.meaning(step, false);
        Meaning loose = texts.meaning(step, true);
        Rule found = find(byTerm, StepMeaning.of(step, strict, loose, places), least, texts);
        if (found != null || least != Likeness.POSSIBLE) {
            return found;
        }
        found = Sweep.of(step, strict)
                .map(sweep -> first(byTerm, byTerm.keySet(), refused -> refused.isReachedBy(sweep), texts))
                .orElse(null);
        // The word after an unknown option may be a subcommand after all, or its value.
        return found != null || loose.equals(strict)
                ? found
                : find(byTerm, StepMeaning.of(step, loose, loose, places), least, texts);
    }

    /** A rule whose words the step has in their order, among others or given to another program. */
    public @Nullable Rule resembled(Step step, CommandTexts texts) {
        if (byName.isEmpty() || !Resemblance.isPossibleFor(step)) {
            return null;
        }
        for (Resemblance reading : Resemblance.of(step, texts, programs().keySet(), inTable())) {
            Rule found = first(
                    filed.computeIfAbsent(reading.program(), this::file),
                    reading.terms(),
                    refused -> reading.fits(refused.meaning(), refused.command().exact()),
                    texts);
            if (found != null) {
                return found;
            }
        }
        return null;
    }

    public boolean isAbout(String name) {
        return programs().containsKey(program(name));
    }

    private List<String> inTable() {
        List<String> known = inTable;
        if (known == null) {
            inTable = known = programs().keySet().stream()
                    .filter(Programs.standard().names()::contains)
                    .toList();
        }
        return known;
    }

    private void add(Rule rule, List<Word> words, boolean exact, boolean guessed) {
        RefusedCommand.of(rule, words, exact, guessed)
                .forEach(command -> byName.computeIfAbsent(command.name(), _ -> new ArrayList<>())
                        .add(command));
    }

    private Map<String, List<RefusedCommand>> programs() {
        Map<String, List<RefusedCommand>> known = byProgram;
        if (known == null) {
            Map<String, List<RefusedCommand>> all = new HashMap<>();
            byName.forEach((name, commands) -> {
                all.computeIfAbsent(program(name), _ -> new ArrayList<>()).addAll(commands);
                if (RefusedCommand.startsOthers(program(name))) {
                    commands.stream()
                            .flatMap(RefusedCommand::started)
                            .forEach(inner -> all.computeIfAbsent(program(inner.name()), _ -> new ArrayList<>())
                                    .add(inner));
                }
            });
            byProgram = known = all;
        }
        return known;
    }

    private Map<String, List<RefusedMeaning>> file(String program) {
        return requireNonNull(programs().get(program)).stream()
                .flatMap(command -> RefusedMeaning.of(command).stream())
                .collect(Collectors.groupingBy(RefusedMeaning::term));
    }

    private static @Nullable Rule find(
            Map<String, List<RefusedMeaning>> byTerm, StepMeaning step, Likeness least, CommandTexts texts) {
        return first(
                byTerm,
                step.open() ? byTerm.keySet() : step.terms(),
                refused -> refused.likenessTo(step).compareTo(least) >= 0,
                texts);
    }

    private static @Nullable Rule first(
            Map<String, List<RefusedMeaning>> byTerm,
            Set<String> terms,
            Predicate<RefusedMeaning> fits,
            CommandTexts texts) {
        for (String term : terms) {
            for (RefusedMeaning refused : byTerm.getOrDefault(term, List.of())) {
                if (fits.test(refused) && refused.command().appliesIn(texts)) {
                    return refused.command().rule();
                }
            }
        }
        return null;
    }
}

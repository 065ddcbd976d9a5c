package countersign.policy.index;

import static countersign.policy.command.Meaning.lower;
import static countersign.policy.command.Meaning.program;
import static java.util.Objects.requireNonNull;

import countersign.effect.Effect;
import countersign.effect.Step;
import countersign.effect.place.Places;
import countersign.effect.program.Programs;
import countersign.effect.program.Role;
import countersign.effect.program.Row;
import countersign.effect.program.Trait;
import countersign.effect.program.Usage;
import countersign.policy.Rule;
import countersign.policy.command.Assignments;
import countersign.policy.command.CommandTexts;
import countersign.policy.command.Meaning;
import countersign.policy.command.Resemblance;
import countersign.policy.command.Sweep;
import countersign.shell.Braces;
import countersign.shell.Script;
import countersign.shell.Word;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Refused commands, filed to find those that say the same with other spellings of their options, or in another order. */
public final class MeaningIndex {

    /** How agents' own rules say "and so on". Such a rule was most likely meant as a prefix. */
    private static final Pattern TRAILING_STAR = Pattern.compile("[ :]\\*$");

    private static final Set<String> RUN = Set.of("run", "exec", "x", "dlx");

    private static final Set<Role> FILES = Set.of(Role.PROGRAM, Role.SHELL_PROGRAM);

    public enum Likeness {
        NONE,
        POSSIBLE,
        CERTAIN
    }

    /** @param assignments the variables that the rule sets before its command */
    private record Written(Rule rule, List<Word> assignments, List<Word> words, boolean exact, boolean guessed) {
        boolean appliesIn(CommandTexts call) {
            return assignments.isEmpty() || call.assignments().mayInclude(assignments);
        }
    }

    /**
     * One reading of a rule.
     *
     * @param values the rule's words that only its loose reading has
     */
    private record Refused(Written written, Meaning meaning, boolean loose, List<String> values) {}

    private final Map<String, List<Written>> byName = new HashMap<>();

    /** By program, then by a word that any match must have. Worked out when a call first runs the program. */
    private final Map<String, Map<String, List<Refused>>> filed = new ConcurrentHashMap<>();

    private volatile @Nullable Map<String, List<Written>> byProgram;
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
        Map<String, List<Refused>> byTerm = filed.computeIfAbsent(program, this::file);
        Meaning said = texts.meaning(step, false);
        Meaning loose = texts.meaning(step, true);
        Rule found = find(byTerm, said, step, texts, least, places);
        if (found == null && least == Likeness.POSSIBLE) {
            found = Sweep.of(step, said)
                    .flatMap(sweep -> reached(byTerm, sweep, texts))
                    .orElse(null);
        }
        // The word after an unknown option may be a subcommand after all, or its value.
        return found == null && least == Likeness.POSSIBLE && !loose.equals(said)
                ? find(byTerm, loose, step, texts, least, places)
                : found;
    }

    private static @Nullable Rule find(
            Map<String, List<Refused>> byTerm,
            Meaning said,
            Step step,
            CommandTexts texts,
            Likeness least,
            Places places) {
        Usage usage = step.usage();
        Meaning loose = texts.meaning(step, true);
        Set<String> terms = terms(said, step, places);
        terms.addAll(texts.assignments().known());
        boolean open = usage != null
                ? usage.mayHaveMoreOptions()
                : step.words().stream()
                        .skip(1)
                        .anyMatch(word -> word.slice(0, Math.min(1, word.value().length()))
                                .isUnknown());
        open &= step.words().stream().anyMatch(word -> !word.value().isEmpty() && word.isUnknownAt(0));
        for (String term : open ? byTerm.keySet() : terms) {
            for (Refused refused : byTerm.getOrDefault(term, List.of())) {
                if (likeness(refused, said, loose, terms, open).compareTo(least) >= 0
                        && refused.written.appliesIn(texts)) {
                    return refused.written.rule;
                }
            }
        }
        return null;
    }

    private static Optional<Rule> reached(Map<String, List<Refused>> byTerm, Sweep sweep, CommandTexts texts) {
        return byTerm.values().stream()
                .flatMap(List::stream)
                .filter(refused ->
                        refused.loose ? sweep.mayDefaultTo(refused.meaning) : sweep.mayReach(refused.meaning))
                .filter(refused -> refused.written.appliesIn(texts))
                .map(refused -> refused.written.rule)
                .findFirst();
    }

    /** A rule whose words the step has in their order, among others or given to another program. */
    public @Nullable Rule resembled(Step step, CommandTexts texts) {
        if (byName.isEmpty() || !Resemblance.isPossibleFor(step)) {
            return null;
        }
        for (Resemblance reading : Resemblance.of(step, texts, programs().keySet(), inTable())) {
            Map<String, List<Refused>> byTerm = filed.computeIfAbsent(reading.program(), this::file);
            for (String term : reading.terms()) {
                for (Refused refused : byTerm.getOrDefault(term, List.of())) {
                    if (reading.fits(refused.meaning, refused.written.exact) && refused.written.appliesIn(texts)) {
                        return refused.written.rule;
                    }
                }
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
        int first = words.size() > 2 && words.getFirst().name().equals("env") && Assignments.is(words.get(1)) ? 1 : 0;
        int from = first;
        while (from < words.size() && Assignments.is(words.get(from))) {
            from++;
        }
        if (from < words.size()) {
            // The call may set a variable and not pass it on.
            byName.computeIfAbsent(words.get(from).name(), _ -> new ArrayList<>())
                    .add(new Written(
                            rule,
                            words.subList(first, from),
                            words.subList(from, words.size()),
                            exact,
                            guessed || from > 0));
        }
    }

    private Map<String, List<Written>> programs() {
        Map<String, List<Written>> known = byProgram;
        if (known == null) {
            Map<String, List<Written>> all = new HashMap<>();
            byName.forEach((name, rules) -> {
                all.computeIfAbsent(program(name), _ -> new ArrayList<>()).addAll(rules);
                if (launches(name)) {
                    rules.stream()
                            .flatMap(MeaningIndex::launched)
                            .forEach(rule -> all.computeIfAbsent(
                                            program(rule.words().getFirst().name()), _ -> new ArrayList<>())
                                    .add(rule));
                }
            });
            byProgram = known = all;
        }
        return known;
    }

    private static boolean launches(String name) {
        Row row = Programs.standard().named(program(name));
        return row != null
                && Stream.concat(
                                Stream.of(row),
                                row.children().stream()
                                        .filter(child ->
                                                RUN.contains(child.path().getLast())))
                        .anyMatch(each -> each.has(Trait.LAUNCHER)
                                || each.has(Trait.RUNNER)
                                || each.operands().stream().anyMatch(FILES::contains));
    }

    /** A refusal of {@code npx prisma migrate reset} or {@code bash deploy.sh} is most likely about what is started, and not how. */
    private static Stream<Written> launched(Written rule) {
        Usage usage = Usage.ofPattern(rule.words());
        return (usage == null ? List.<Usage.Use>of() : usage.uses())
                .stream()
                        .filter(use -> (use.role() == Role.COMMAND || FILES.contains(use.role()))
                                && use.word().equals(rule.words().get(use.at())))
                        .map(use -> new Written(
                                rule.rule,
                                rule.assignments,
                                rule.words().subList(use.at(), rule.words().size()),
                                rule.exact,
                                true));
    }

    private Map<String, List<Refused>> file(String program) {
        Map<String, List<Refused>> byTerm = new HashMap<>();
        for (Written written : requireNonNull(programs().get(program))) {
            List<Word> words = Braces.expand(written.words);
            Usage usage = Usage.ofPattern(words);
            Meaning meaning = Meaning.of(words, usage, _ -> false, false).withoutMasked();
            Meaning loose = Meaning.of(words, usage, _ -> false, true).withoutMasked();
            List<String> values = loose.words().stream()
                    .filter(word -> !meaning.words().contains(word))
                    .toList();
            file(new Refused(written, meaning, false, values), byTerm);
            if (!loose.equals(meaning)) {
                file(new Refused(written, loose, true, List.of()), byTerm);
            }
        }
        return byTerm;
    }

    private static void file(Refused refused, Map<String, List<Refused>> byTerm) {
        Meaning meaning = refused.meaning;
        String term = !meaning.words().isEmpty()
                ? meaning.words().getLast()
                : meaning.options().stream().findFirst().orElse("");
        byTerm.computeIfAbsent(term, _ -> new ArrayList<>(1)).add(refused);
    }

    private static Likeness likeness(Refused refused, Meaning said, Meaning loose, Set<String> terms, boolean open) {
        Meaning rule = refused.meaning;
        boolean options = said.options().containsAll(rule.options());
        if (!(options || (open && !refused.written.exact)) || !terms.containsAll(rule.words())) {
            return Likeness.NONE;
        }
        if (refused.written.exact
                && (said.words().size() != rule.words().size()
                        || !rule.options().containsAll(said.options()))) {
            return Likeness.NONE;
        }
        boolean leads = Collections.indexOfSubList(said.words(), rule.words()) == 0;
        boolean understood = rule.known() && said.known() && !refused.written.guessed && !refused.loose;
        if (leads && options && understood && loose.words().containsAll(refused.values)) {
            return Likeness.CERTAIN;
        }
        // The subcommands have to come first, but for what may be the values of options.
        int fixed = rule.known() ? rule.subcommands() : Math.min(1, rule.words().size());
        boolean same = leads
                || Collections.indexOfSubList(said.words(), rule.words().subList(0, fixed)) == 0
                || (!said.known() && said.subcommands() == 0);
        return same && (leads || !rule.known() || said.subcommands() == rule.subcommands())
                ? Likeness.POSSIBLE
                : Likeness.NONE;
    }

    /** Its words and options, with the other ways to write an operand: from the project, the home or the root, and without git's refspec or a host's user. */
    private static Set<String> terms(Meaning said, Step step, Places places) {
        Set<String> terms = new LinkedHashSet<>(List.of(""));
        terms.addAll(said.options());
        List<String> words = new ArrayList<>(said.words());
        for (Effect effect : step.effects()) {
            Path path = effect.place() == null
                            || effect.place().isPattern()
                            || !effect.kind().hasPlace()
                    ? null
                    : effect.place().path();
            if (path != null && !step.folders().contains(path)) {
                words.add(lower(path.toString()));
                places.fromRoot(path).ifPresent(relative -> words.add(lower(relative.toString())));
            }
        }
        step.inner().stream()
                .filter(inner -> !inner.words().isEmpty())
                .forEach(inner -> words.add(lower(inner.words().getFirst().name())));
        String home = lower(String.valueOf(places.home()));
        for (String word : words) {
            terms.add(word);
            if (!word.startsWith("\"")) {
                terms.add(word.substring(Math.max(word.lastIndexOf(':') + 1, word.startsWith("+") ? 1 : 0))
                        .replace("refs/heads/", ""));
                terms.add(word.substring(word.indexOf('@') + 1));
            }
            if ((word + "/").startsWith(home + "/")) {
                terms.add("~" + word.substring(home.length()));
            }
        }
        return terms;
    }
}

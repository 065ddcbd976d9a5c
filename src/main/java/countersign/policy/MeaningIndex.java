package countersign.policy;

import static java.util.Objects.requireNonNull;

import countersign.effect.Step;
import countersign.effect.program.Programs;
import countersign.effect.program.Role;
import countersign.effect.program.Trait;
import countersign.effect.program.Usage;
import countersign.shell.Braces;
import countersign.shell.Script;
import countersign.shell.Word;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Refused commands, filed to find those that say the same with other spellings of their options, or in another order. */
final class MeaningIndex {

    /** With one dash, a longer word is more likely a name, as in {@code find -delete}. */
    private static final Pattern LETTERS = Pattern.compile("-[a-zA-Z]{2,4}");

    /** How agents' own rules say "and so on". Such a rule was most likely meant as a prefix. */
    private static final Pattern TRAILING_STAR = Pattern.compile("[ :]\\*$");

    enum Likeness {
        NONE,
        POSSIBLE,
        CERTAIN
    }

    /**
     * A command without its spelling.
     *
     * @param words the subcommands, then the operands
     * @param subcommands how many of those are known to be subcommands
     * @param known whether the program's row says so; else it is only how the words look
     */
    private record Meaning(List<String> words, int subcommands, Set<String> options, boolean known) {}

    private record Written(Rule rule, List<Word> words, boolean exact, boolean guessed) {}

    private record Refused(Written written, Meaning meaning) {}

    private final Map<String, List<Written>> byName = new HashMap<>();

    /** By program, then by a word that any match must have. Worked out when a call first runs the program. */
    private final Map<String, Map<String, List<Refused>>> filed = new ConcurrentHashMap<>();

    private volatile @Nullable Map<String, List<Written>> byProgram;

    void add(Rule rule, String pattern, boolean exact) {
        add(rule, Script.words(pattern), exact, false);
        if (pattern.endsWith(":*") || (!exact && pattern.endsWith(" *"))) {
            add(rule, Script.words(TRAILING_STAR.matcher(pattern).replaceFirst("")), false, true);
        }
    }

    /** A rule that the step is at least this likely to fall under. */
    @Nullable
    Rule find(Step step, Likeness least, @Nullable Path home) {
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
        Meaning said = meaning(step.words(), usage, step::isText);
        Set<String> terms = terms(said, home);
        boolean open = usage != null
                ? usage.mayHaveMoreOptions()
                : step.words().stream()
                        .skip(1)
                        .anyMatch(word -> word.slice(0, Math.min(1, word.value().length()))
                                .isUnknown());
        open &= step.words().stream().anyMatch(word -> !word.value().isEmpty() && word.isUnknownAt(0));
        for (String term : open ? byTerm.keySet() : terms) {
            for (Refused refused : byTerm.getOrDefault(term, List.of())) {
                if (likeness(refused, said, terms, open).compareTo(least) >= 0) {
                    return refused.written.rule;
                }
            }
        }
        return null;
    }

    private void add(Rule rule, List<Word> words, boolean exact, boolean guessed) {
        if (!words.isEmpty()) {
            byName.computeIfAbsent(words.getFirst().name(), _ -> new ArrayList<>())
                    .add(new Written(rule, words, exact, guessed));
        }
    }

    private Map<String, List<Written>> programs() {
        Map<String, List<Written>> known = byProgram;
        if (known == null) {
            Map<String, List<Written>> all = new HashMap<>();
            byName.forEach((name, rules) ->
                    all.computeIfAbsent(program(name), _ -> new ArrayList<>()).addAll(rules));
            byProgram = known = all;
        }
        return known;
    }

    private Map<String, List<Refused>> file(String program) {
        Map<String, List<Refused>> byTerm = new HashMap<>();
        for (Written written : requireNonNull(programs().get(program))) {
            List<Word> words = Braces.expand(written.words);
            Usage usage = words.isEmpty()
                    ? null
                    : Usage.of(Programs.standard(), lower(words.getFirst().name()), words, true);
            Meaning meaning = meaning(words, usage, _ -> false);
            String term = !meaning.words.isEmpty()
                    ? meaning.words.getLast()
                    : meaning.options.stream().findFirst().orElse("");
            byTerm.computeIfAbsent(term, _ -> new ArrayList<>(1)).add(new Refused(written, meaning));
        }
        return byTerm;
    }

    private static Likeness likeness(Refused refused, Meaning said, Set<String> terms, boolean open) {
        Meaning rule = refused.meaning;
        boolean options = said.options.containsAll(rule.options);
        if (!(options || (open && !refused.written.exact)) || !terms.containsAll(rule.words)) {
            return Likeness.NONE;
        }
        if (refused.written.exact
                && (said.words.size() != rule.words.size() || !rule.options.containsAll(said.options))) {
            return Likeness.NONE;
        }
        boolean leads = Collections.indexOfSubList(said.words, rule.words) == 0;
        if (leads && options && rule.known && said.known && !refused.written.guessed) {
            return Likeness.CERTAIN;
        }
        // The subcommands have to come first, but for what may be the values of options.
        int fixed = rule.known ? rule.subcommands : Math.min(1, rule.words.size());
        boolean same = leads
                || Collections.indexOfSubList(said.words, rule.words.subList(0, fixed)) == 0
                || (!said.known && said.subcommands == 0);
        return same && (leads || !rule.known || said.subcommands == rule.subcommands)
                ? Likeness.POSSIBLE
                : Likeness.NONE;
    }

    private static Meaning meaning(List<Word> words, @Nullable Usage usage, Predicate<Word> isText) {
        List<String> operands = new ArrayList<>();
        Set<String> options = new LinkedHashSet<>();
        if (usage == null) {
            List<String> arguments = words.stream().skip(1).map(Word::value).toList();
            arguments.forEach(word -> {
                if (word.startsWith("-")) {
                    addUnknown(word, options);
                } else {
                    operands.add(operand(word));
                }
            });
            return new Meaning(
                    operands,
                    (int) arguments.stream()
                            .takeWhile(word -> !word.startsWith("-"))
                            .count(),
                    options,
                    false);
        }
        List<String> path = usage.path();
        // A script is the same with and without "run".
        boolean task = path.getLast().equals("run") && usage.uses().stream().anyMatch(use -> use.role() == Role.TASK);
        operands.addAll(path.subList(1, path.size() - (task && path.size() > 1 ? 1 : 0)));
        int subcommands = operands.size() + (task || (usage.hasUnknownOperands() && !usage.has(Trait.VERBS)) ? 1 : 0);
        usage.arguments()
                .forEach(word -> operands.add(isText.test(word) ? "\"" + word.value() : operand(word.value())));
        Set<String> unknown = usage.unknownOptions().stream().map(Word::value).collect(Collectors.toSet());
        for (String option : usage.optionsMeant()) {
            if (unknown.contains(option)) {
                addUnknown(option, options);
            } else {
                options.add(option);
            }
        }
        usage.uses().stream()
                .filter(use -> use.option().startsWith("-"))
                .forEach(
                        use -> options.add(use.option() + "=" + lower(use.word().value())));
        return new Meaning(operands, Math.min(subcommands, operands.size()), options, true);
    }

    private static void addUnknown(String option, Set<String> options) {
        if (LETTERS.matcher(option).matches()) {
            option.chars().skip(1).forEach(letter -> options.add("-" + (char) letter));
        } else {
            options.add(option);
            options.add(option.split("=", 2)[0]);
        }
    }

    /** Its words and options, with the other ways to write an operand: from the home, and without git's refspec around it. */
    private static Set<String> terms(Meaning said, @Nullable Path home) {
        Set<String> terms = new LinkedHashSet<>(List.of(""));
        terms.addAll(said.options);
        String folder = home == null ? null : lower(home.toString());
        for (String word : said.words) {
            terms.add(word);
            if (!word.startsWith("\"")) {
                terms.add(word.substring(Math.max(word.lastIndexOf(':') + 1, word.startsWith("+") ? 1 : 0)));
            }
            if (folder != null && (word + "/").startsWith(folder + "/")) {
                terms.add("~" + word.substring(folder.length()));
            }
        }
        return terms;
    }

    private static String operand(String word) {
        return lower(word.replaceFirst("^\\$\\{?HOME}?(?=/|$)", "~"))
                .replaceFirst("^\\./(?=.)", "")
                .replaceFirst("(?<=.)/+$", "");
    }

    private static String program(String name) {
        return Programs.standard().mainName(lower(name)).getFirst();
    }

    private static String lower(String text) {
        return text.toLowerCase(Locale.ROOT);
    }
}

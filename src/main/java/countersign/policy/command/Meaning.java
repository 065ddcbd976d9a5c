package countersign.policy.command;

import countersign.effect.program.Programs;
import countersign.effect.program.Role;
import countersign.effect.program.Trait;
import countersign.effect.program.Usage;
import countersign.shell.Word;
import countersign.text.Secrets;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A command without its spelling.
 *
 * @param words the subcommands, then the operands. One that is only text starts with a quote.
 * @param subcommands how many of those are known to be subcommands
 * @param known whether the program's row says so; else it is only how the words look
 * @param actions the subcommands and the project's scripts that the row finds among the words
 */
public record Meaning(List<String> words, int subcommands, Set<String> options, boolean known, List<String> actions) {

    /** A cluster of short options. With one dash, a longer word is more likely a name, as in {@code find -delete}. */
    private static final Pattern LETTERS = Pattern.compile("-[a-zA-Z]{2,4}");

    private static final Pattern ATTACHED = Pattern.compile("(?s)(--?\\w[\\w.-]*+)=(.+)");
    private static final Pattern HOME = Pattern.compile("^\\$\\{?HOME}?(?=/|$)");
    private static final Pattern NEEDLESS = Pattern.compile("^\\./(?=.)|(?<=[^/])/++$");

    /**
     * Nobody knows whether an unknown option takes the next word. A {@code loose} reading takes that word and an attached
     * value alike for an operand, so that {@code --env prod} and {@code --env=prod} read the same. It also spells each file mode one way.
     */
    public static Meaning of(List<Word> words, @Nullable Usage usage, Predicate<Word> isText, boolean loose) {
        List<String> operands = new ArrayList<>();
        Set<String> options = new LinkedHashSet<>();
        if (usage == null) {
            List<String> arguments = words.stream()
                    .skip(1)
                    .flatMap(word -> parts(word.value(), loose).stream())
                    .toList();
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
                    false,
                    List.of());
        }
        List<String> path = usage.path();
        // A script is the same with and without "run".
        boolean task = path.getLast().equals("run") && usage.uses().stream().anyMatch(use -> use.role() == Role.TASK);
        operands.addAll(path.subList(1, path.size() - (task && path.size() > 1 ? 1 : 0)));
        int subcommands = operands.size() + (task || (usage.hasUnknownOperands() && !usage.has(Trait.VERBS)) ? 1 : 0);
        Set<Word> modes = usage.uses().stream()
                .filter(use -> loose && use.role() == Role.MODE)
                .map(Usage.Use::word)
                .collect(Collectors.toSet());
        Function<Word, String> spelled = word -> modes.contains(word) ? FileMode.normal(word.value()) : word.value();
        for (Word word : loose ? usage.possibleOperands(true) : usage.arguments()) {
            if (isText.test(word)) {
                operands.add("\"" + word.value());
            } else {
                parts(spelled.apply(word), loose).forEach(part -> operands.add(operand(part)));
            }
        }
        subcommands = Math.min(subcommands, operands.size());
        Set<String> unknown = usage.unknownOptions().stream().map(Word::value).collect(Collectors.toSet());
        for (String option : usage.optionsMeant()) {
            if (unknown.contains(option)) {
                List<String> parts = parts(option, loose);
                addUnknown(parts.getFirst(), options);
                parts.stream().skip(1).forEach(value -> operands.add(operand(value)));
            } else {
                options.add(option);
            }
        }
        usage.uses().stream()
                .filter(use -> use.option().startsWith("-"))
                .forEach(use -> options.add(use.option() + "=" + lower(spelled.apply(use.word()))));
        Stream<String> tasks = usage.uses().stream()
                .filter(use -> use.role() == Role.TASK)
                .map(use -> operand(use.word().value()));
        List<String> actions = new ArrayList<>(operands.subList(0, subcommands));
        tasks.forEach(actions::add);
        // As in "yarn workspaces foreach run deploy".
        int run = actions.isEmpty() ? -1 : operands.indexOf("run");
        if (run >= subcommands && run + 1 < operands.size()) {
            actions.add(operands.get(run + 1));
        }
        return new Meaning(operands, subcommands, options, true, actions);
    }

    /** Without the operands and options that hold a masked secret. */
    public Meaning withoutMasked() {
        Predicate<String> shown = word -> !word.contains(Secrets.MASK);
        List<String> left = words.stream().filter(shown).toList();
        return new Meaning(
                left,
                Math.min(subcommands, left.size()),
                options.stream().filter(shown).collect(Collectors.toCollection(LinkedHashSet::new)),
                known,
                actions);
    }

    private static List<String> parts(String word, boolean loose) {
        Matcher attached = ATTACHED.matcher(word);
        return loose && attached.matches() ? List.of(attached.group(1), attached.group(2)) : List.of(word);
    }

    private static void addUnknown(String option, Set<String> options) {
        if (LETTERS.matcher(option).matches()) {
            option.chars().skip(1).forEach(letter -> options.add("-" + (char) letter));
        } else {
            options.add(option);
            options.add(option.split("=", 2)[0]);
        }
    }

    private static String operand(String word) {
        return NEEDLESS.matcher(lower(HOME.matcher(word).replaceFirst("~"))).replaceAll("");
    }

    public static String program(String name) {
        return Programs.standard().mainName(lower(name)).getFirst();
    }

    public static String lower(String text) {
        return text.toLowerCase(Locale.ROOT);
    }
}

package countersign.policy;

import countersign.shell.Invocation;
import countersign.shell.Script;
import countersign.shell.Word;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Refused prefixes, filed to find the commands that say the same in another order: {@code git push origin --force} for
 * {@code git push --force}, or {@code rm -f -r} for {@code rm -rf}. What a program makes of an order is not known, so
 * such a command is held, not refused. Filled once, then only read.
 */
final class Rearrangements {
    /** A longer word with one dash is more likely a name, as in {@code find -delete}. */
    private static final Pattern LETTERS = Pattern.compile("-[a-z]{2,4}");

    /** {@code subcommands} is the words before the first option, and {@code terms} all from there on. */
    private record Refused(Rule rule, List<String> subcommands, List<String> terms) {}

    /** By program, then by the last term. */
    private final Map<String, Map<String, List<Refused>>> filed = new HashMap<>();

    void add(Rule rule) {
        List<Word> words = Script.words(rule.entry().pattern());
        if (words.size() < 2) {
            return;
        }
        List<String> arguments = arguments(words);
        List<String> subcommands =
                arguments.stream().takeWhile(word -> !isOption(word)).toList();
        List<String> terms = arguments.stream()
                .skip(subcommands.size())
                .flatMap(Rearrangements::terms)
                .toList();
        filed.computeIfAbsent(program(words), _ -> new HashMap<>())
                .computeIfAbsent(terms.isEmpty() ? subcommands.getLast() : terms.getLast(), _ -> new ArrayList<>(1))
                .add(new Refused(rule, subcommands, terms));
    }

    @Nullable
    Rule find(Invocation invocation) {
        Map<String, List<Refused>> byTerm = filed.get(program(invocation.words()));
        if (byTerm == null) {
            return null;
        }
        List<String> arguments = arguments(invocation.words());
        Set<String> said = new LinkedHashSet<>();
        for (String word : arguments) {
            terms(word).forEach(said::add);
            if (isOption(word) && word.contains("=")) {
                said.add(word.substring(0, word.indexOf('=')));
            }
        }
        return said.stream()
                .flatMap(term -> byTerm.getOrDefault(term, List.of()).stream())
                .filter(refused -> said.containsAll(refused.terms) && lead(refused.subcommands, arguments))
                .map(Refused::rule)
                .findFirst()
                .orElse(null);
    }

    /** Whether the subcommands come first, but for options and what may be their values. */
    private static boolean lead(List<String> subcommands, List<String> arguments) {
        int found = 0;
        for (int i = 0; i < arguments.size() && found < subcommands.size(); i++) {
            String before = i == 0 ? "" : arguments.get(i - 1);
            if (arguments.get(i).equals(subcommands.get(found))) {
                found++;
            } else if (!isOption(arguments.get(i)) && !mayTakeValue(before)) {
                return false;
            }
        }
        return found == subcommands.size();
    }

    private static Stream<String> terms(String word) {
        return LETTERS.matcher(word).matches() ? word.chars().skip(1).mapToObj(c -> "-" + (char) c) : Stream.of(word);
    }

    private static String program(List<Word> words) {
        return Spelling.folded(words.getFirst().name());
    }

    private static List<String> arguments(List<Word> words) {
        return words.stream().skip(1).map(word -> Spelling.folded(word.value())).toList();
    }

    private static boolean mayTakeValue(String word) {
        return isOption(word) && !word.contains("=") && !word.startsWith("--no-");
    }

    private static boolean isOption(String word) {
        return word.startsWith("-");
    }
}

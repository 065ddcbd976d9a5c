package countersign.policy.command;

import countersign.shell.Braces;
import countersign.shell.Script;
import countersign.shell.Word;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The texts under which shell patterns are filed and commands are looked up. */
public final class Spelling {
    private static final int MAX_FOLDERS = 4;
    private static final Pattern SHORT_OPTION = Pattern.compile("\\**+-[^-]");

    private Spelling() {}

    /** For an allow: equal only for words that mean the same. */
    public static String strict(List<Word> words) {
        return joined(words, Word::key);
    }

    /** Null for a pattern that is not one command without variables or substitutions, and so allows nothing. */
    public static @Nullable String strict(String pattern) {
        if (isSimple(pattern)) {
            return pattern;
        }
        List<Word> words = Script.words(pattern);
        return words.isEmpty() || words.stream().anyMatch(Word::isComputed) ? null : strict(words);
    }

    public static String written(List<Word> words) {
        return joined(words, Word::source);
    }

    /** For a refusal: without quotes, and with the program under each shorter path. */
    static List<String> loose(List<Word> words) {
        String whole = joined(words, Word::value);
        String program = words.getFirst().value();
        List<String> forms = new ArrayList<>(List.of(whole));
        int slash = program.lastIndexOf('/');
        for (int n = 0; slash >= 0 && n < MAX_FOLDERS; n++, slash = program.lastIndexOf('/', slash - 1)) {
            forms.add(whole.substring(slash + 1));
            forms.add("." + whole.substring(slash));
        }
        return forms;
    }

    public static Set<String> loose(String pattern) {
        if (isSimple(pattern)) {
            return Set.of(folded(pattern));
        }
        List<Word> words = Script.words(pattern);
        return Stream.concat(
                        Stream.of(pattern, NormalForm.of(pattern)).filter(form -> !form.isEmpty()),
                        Stream.of(words, Braces.expand(words))
                                .filter(form -> !form.isEmpty())
                                .map(form -> joined(form, Word::value)))
                .map(Spelling::folded)
                .collect(Collectors.toSet());
    }

    /** In lower case, but for short options: {@code -d} and {@code -D} differ. */
    public static String folded(String text) {
        String lower = text.toLowerCase(Locale.ROOT);
        if (lower.equals(text) || !text.contains("-")) {
            return lower;
        }
        var folded = new StringJoiner(" ");
        for (String word : text.split(" ", -1)) {
            folded.add(SHORT_OPTION.matcher(word).lookingAt() ? word : word.toLowerCase(Locale.ROOT));
        }
        return folded.toString();
    }

    private static String joined(List<Word> words, Function<Word, String> spelling) {
        var text = new StringJoiner(" ");
        words.forEach(word -> text.add(spelling.apply(word)));
        return text.toString();
    }

    /** Plain ASCII words with one space between them, which need no reading. */
    public static boolean isSimple(String pattern) {
        char before = ' ';
        for (int i = 0; i < pattern.length(); i++) {
            char c = pattern.charAt(i);
            if (c == ' ' ? before == ' ' : c > '~' || !Word.needsNoQuotes(c)) {
                return false;
            }
            before = c;
        }
        return before != ' ';
    }
}

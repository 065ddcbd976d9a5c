package countersign.history.conversations;

import countersign.grant.EntryText;
import countersign.grant.Grants;
import countersign.grant.Side;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a search looks at and what it looks for, both without case or accents. Every source of conversations uses it. */
public final class SearchText {
    private static final Pattern ACCENTS = Pattern.compile("\\p{InCombiningDiacriticalMarks}+");
    private static final Pattern GAPS = Pattern.compile("[\\s\\p{Cc}]+");

    private SearchText() {}

    public static String of(String title, String project, Grants grants) {
        Stream<String> granted = Side.granted().stream()
                .flatMap(side -> grants.on(side).stream())
                .map(EntryText::of);
        return fold(Stream.concat(Stream.of(title, project), granted).collect(Collectors.joining(" ")));
    }

    /** A text matches when it contains each of these. No character has a special meaning. */
    public static List<String> words(String typed) {
        return GAPS.splitAsStream(fold(typed))
                .filter(word -> !word.isEmpty())
                .distinct()
                .toList();
    }

    private static String fold(String text) {
        String plain = ACCENTS.matcher(Normalizer.normalize(text, Normalizer.Form.NFKD))
                .replaceAll("");
        return GAPS.matcher(plain).replaceAll(" ").toUpperCase(Locale.ROOT);
    }
}

package countersign.policy.index;

import countersign.grant.Entry.Match;
import countersign.policy.Rule;
import countersign.text.Glob;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Rules about a text, filed under what a match must start with or, failing that, end with. Only patterns that are open
 * at both ends are all tried. Filled once, then only read.
 */
public final class TextIndex {
    private final Map<String, List<TextRule>> byHead = new HashMap<>();
    private final Map<String, List<TextRule>> byTail = new HashMap<>();
    /** The lengths of the heads that may end inside a word. The others are looked up at word ends only. */
    private final BitSet headLengths = new BitSet();

    private final BitSet wordLengths = new BitSet();
    private final BitSet tailLengths = new BitSet();
    private volatile @Nullable NavigableMap<String, List<TextRule>> sorted;

    void add(Rule rule, Match matcher, String pattern) {
        var filed = new TextRule(rule, matcher, pattern);
        String head = filed.head();
        if (head.isEmpty() && filed.matcher == Match.GLOB) {
            String tail = Glob.tail(pattern);
            byTail.computeIfAbsent(tail, key -> new ArrayList<>(1)).add(filed);
            tailLengths.set(tail.length());
        } else {
            byHead.computeIfAbsent(head, key -> new ArrayList<>(1)).add(filed);
            (filed.matcher == Match.EXACT || filed.matcher == Match.PREFIX ? wordLengths : headLengths)
                    .set(head.length());
        }
    }

    boolean isEmpty() {
        return byHead.isEmpty() && byTail.isEmpty();
    }

    public @Nullable Rule find(String text, Search search) {
        return find(text, search, filed -> filed.matches(text, search));
    }

    /** The first rule that passes the test, among those whose fixed start or end the text has. */
    public @Nullable Rule find(String text, Search search, Predicate<TextRule> test) {
        Rule found = null;
        int length = text.length();
        for (int n = Math.min(length, Math.max(wordLengths.length(), headLengths.length()));
                n >= 0 && found == null;
                n--) {
            if (headLengths.get(n) || (wordLengths.get(n) && (n == length || text.charAt(n) == ' '))) {
                found = first(byHead.get(text.substring(0, n)), search, test);
            }
        }
        for (int n = tailLengths.previousSetBit(length);
                n >= 0 && found == null;
                n = tailLengths.previousSetBit(n - 1)) {
            found = first(byTail.get(text.substring(length - n)), search, test);
        }
        return found;
    }

    /** The same for a text of which only the start is known. */
    public @Nullable Rule findByStart(String start, Search search, Predicate<TextRule> test) {
        Rule found = find(start, search, test);
        if (found != null) {
            return found;
        }
        NavigableMap<String, List<TextRule>> known = sorted;
        if (known == null) {
            sorted = known = new TreeMap<>(byHead);
        }
        return Stream.of(known.subMap(start, start + Character.MAX_VALUE), byTail)
                .flatMap(filed -> filed.values().stream())
                .map(rules -> first(rules, search, test))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    private static @Nullable Rule first(@Nullable List<TextRule> rules, Search search, Predicate<TextRule> test) {
        if (rules != null) {
            for (TextRule filed : rules) {
                if (test.test(filed) && search.wants(filed.rule)) {
                    return filed.rule;
                }
            }
        }
        return null;
    }
}

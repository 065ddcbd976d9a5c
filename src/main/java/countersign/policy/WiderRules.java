package countersign.policy;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import countersign.call.RealPath;
import countersign.grant.Entry;
import countersign.grant.Side;
import countersign.policy.command.Spelling;
import countersign.text.Glob;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Finds the rules that cover all that an entry does, without comparing it with each of thousands. */
public final class WiderRules {
    /** An entry covers another only if its stem is the start of one of the other's texts. */
    private final NavigableMap<String, List<Rule>> byStem = new TreeMap<>();

    public WiderRules(List<Rule> rules) {
        rules.forEach(rule -> byStem.computeIfAbsent(stem(rule.entry()), _ -> new ArrayList<>())
                .add(rule));
    }

    /** Those for which {@link Entries#subsumes} holds, the most alike first. */
    public List<Rule> of(Entry entry) {
        Set<String> stems = new LinkedHashSet<>();
        collectStems(stem(entry), stems);
        texts(entry).forEach(text -> collectStems(text, stems));
        List<Rule> wider = new ArrayList<>();
        for (String stem : stems) {
            for (Rule rule : requireNonNull(byStem.get(stem))) {
                if (Entries.subsumes(rule.entry(), entry)
                        && (rule.side() != Side.ALLOW
                                || rule.entry().equals(entry)
                                || !Entries.stopsShortOf(rule.entry(), entry))) {
                    wider.add(rule);
                }
            }
        }
        return wider;
    }

    /** Any stem that starts the text also starts the nearest stem before it, so most are never looked at. */
    private void collectStems(String text, Set<String> found) {
        String stem = byStem.floorKey(text);
        while (stem != null) {
            int shared = 0;
            while (shared < Math.min(stem.length(), text.length()) && stem.charAt(shared) == text.charAt(shared)) {
                shared++;
            }
            if (shared == stem.length()) {
                found.add(stem);
                stem = byStem.lowerKey(stem);
            } else {
                stem = byStem.floorKey(text.substring(0, shared));
            }
        }
    }

    private static String stem(Entry entry) {
        String pattern = entry.pattern();
        return switch (entry.matcher()) {
            case GLOB -> Glob.head(pattern);
            case EXACT, PREFIX ->
                entry.type() == Entry.Type.SHELL ? requireNonNullElse(Spelling.strict(pattern), pattern) : pattern;
            case SUBTREE, PROJECT ->
                Optional.ofNullable(RealPath.parse(pattern))
                        .map(path -> path.normalize().toString())
                        .orElse(pattern);
            case REGEXP, HINT, SHA256 -> pattern;
        };
    }

    /** Besides its own stem. */
    private static List<String> texts(Entry entry) {
        if (entry.matcher() == Entry.Match.GLOB) {
            return List.of(entry.pattern());
        }
        return entry.type() != Entry.Type.CALL
                ? List.of()
                : Entries.example(entry)
                        .map(call -> List.of(
                                call.digest(),
                                Entry.toolOf(call, null).pattern(),
                                requireNonNullElse(Spelling.strict(requireNonNullElse(call.command(), "")), "")))
                        .orElse(List.of());
    }
}

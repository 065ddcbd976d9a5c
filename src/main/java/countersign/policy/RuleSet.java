package countersign.policy;

import countersign.grant.Entry;
import countersign.grant.Side;
import countersign.policy.index.SideIndex;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The rules of one place, indexed for deciding. Immutable. */
public final class RuleSet {
    public static final RuleSet EMPTY = of(List.of());

    private final List<Rule> rules;
    private final @Nullable String doubt;
    private final Map<Side, SideIndex> sides = new EnumMap<>(Side.class);

    /**
     * {@code doubt} is why refusals may be missing from these rules; while it is set, nothing is allowed unasked. A refusal
     * that can never match is such a doubt too.
     */
    public RuleSet(List<Rule> rules, @Nullable String doubt) {
        this.rules = List.copyOf(rules);
        this.doubt = doubt != null
                ? doubt
                : this.rules.stream()
                        .filter(rule -> rule.side() != Side.ALLOW)
                        .flatMap(rule -> Mistakes.describe(rule).stream())
                        .findFirst()
                        .orElse(null);
        this.rules.forEach(rule -> sides.computeIfAbsent(rule.side(), side -> new SideIndex(side, this.rules)));
    }

    public static RuleSet of(List<Rule> rules) {
        return new RuleSet(rules, null);
    }

    /** Entries that are not stored, to try what they would do. */
    public static RuleSet of(Origin origin, Side side, Collection<Entry> entries) {
        return of(entries.stream()
                .map(entry -> new Rule(origin, side, entry, null))
                .toList());
    }

    public List<Rule> rules() {
        return rules;
    }

    /** A sentence for each rule that can never match. */
    public List<String> mistakes() {
        return rules.stream().flatMap(rule -> Mistakes.describe(rule).stream()).toList();
    }

    public @Nullable String doubt() {
        return doubt;
    }

    /** The indexes of those layers that have rules on this side. */
    static List<SideIndex> indexes(List<RuleSet> layers, Side side) {
        List<SideIndex> indexes = new ArrayList<>(layers.size());
        for (RuleSet layer : layers) {
            SideIndex index = layer.sides.get(side);
            if (index != null) {
                indexes.add(index);
            }
        }
        return indexes;
    }

    /** The first rule found among the choices. */
    public static <T> @Nullable Rule first(Iterable<T> choices, Function<T, @Nullable Rule> lookup) {
        for (T choice : choices) {
            Rule found = lookup.apply(choice);
            if (found != null) {
                return found;
            }
        }
        return null;
    }
}

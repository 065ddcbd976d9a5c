package countersign.match;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rules of one place, indexed for deciding. Immutable. */
public final class RuleSet {
    public static final RuleSet EMPTY = of(List.of());

    private final List<Rule> rules;
    private final @Nullable String doubt;

    /** @param doubt why refusals may be missing from these rules; while it is set, nothing is allowed unasked */
    public RuleSet(List<Rule> rules, @Nullable String doubt) {
        this.rules = List.copyOf(rules);
        this.doubt = doubt;
    }

    public static RuleSet of(List<Rule> rules) {
        return new RuleSet(rules, null);
    }

    public List<Rule> rules() {
        return rules;
    }

    public @Nullable String doubt() {
        return doubt;
    }
}

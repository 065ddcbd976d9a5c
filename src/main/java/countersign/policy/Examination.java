package countersign.policy;

import countersign.effect.Effects;
import countersign.grant.Side;
import countersign.policy.command.CommandTexts;
import countersign.policy.guard.Guard;
import countersign.policy.index.Search;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A call as it stands at one moment, to be decided by any number of rule sets: deny, then escalate, then allow,
 * whatever the order of the rules. What does not depend on the rules is worked out once. For one thread.
 */
public final class Examination {
    private final Effects effects;
    private final Guard guard;
    private final CommandTexts texts;
    private @Nullable Boolean guarded;

    Examination(Effects effects, Guard guard) {
        this.effects = effects;
        this.guard = guard;
        this.texts = new CommandTexts(effects);
    }

    public Effects effects() {
        return effects;
    }

    /** How the call stands with the allow rules alone. */
    public Coverage coverage(List<RuleSet> layers) {
        return new Coverage(effects, layers, Coverage.searchFor(effects.subject()));
    }

    public Verdict decide(List<RuleSet> layers) {
        Search search = Coverage.searchFor(effects.subject());
        var denials = new Refusals(effects, texts, RuleSet.indexes(layers, Side.DENY), search);
        var escalations = new Refusals(effects, texts, RuleSet.indexes(layers, Side.ESCALATE), search);
        Rule rule = denials.caught();
        if (rule != null) {
            return Reasons.denied(rule);
        }
        rule = escalations.caught();
        if (rule != null) {
            return Reasons.escalated(rule);
        }
        for (RuleSet layer : layers) {
            if (layer.doubt() != null) {
                return new Verdict(Verdict.Kind.ESCALATE, List.of(), layer.doubt());
            }
        }
        if (isGuarded()) {
            return Reasons.GUARDED;
        }
        var coverage = new Coverage(effects, layers, search);
        Verdict escalated = escalation(List.of(denials, escalations), search);
        if (escalated == null) {
            return coverage.verdict();
        }
        Rule own = coverage.ruleForThisCall();
        return own == null ? escalated : Reasons.allowed(List.of(own));
    }

    private boolean isGuarded() {
        if (guarded == null) {
            guarded = guard.isTouchedBy(effects);
        }
        return guarded;
    }

    /** Why only a grant of this very call will do; null if wider ones count too. */
    private static @Nullable Verdict escalation(List<Refusals> sides, Search search) {
        Rule rule = RuleSet.first(sides, Refusals::suspected);
        if (rule != null) {
            return Reasons.suspected(rule);
        }
        rule = search.undecided();
        return rule == null ? null : Reasons.undecided(rule);
    }
}

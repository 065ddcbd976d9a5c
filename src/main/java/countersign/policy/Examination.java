package countersign.policy;

import countersign.call.Subject;
import countersign.grant.Side;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A call as it stands at one moment, to be decided by any number of rule sets: deny, then escalate, then allow,
 * whatever the order of the rules. What does not depend on the rules is worked out once. For one thread.
 */
public final class Examination {
    private final Subject subject;
    private final Guard guard;
    private final Disguises disguises;
    private @Nullable Boolean guarded;

    Examination(Subject subject, Guard guard) {
        this.subject = subject;
        this.guard = guard;
        this.disguises = new Disguises(subject);
    }

    public Verdict decide(List<RuleSet> layers) {
        Search search = Coverage.searchFor(subject);
        var denials = new Refusals(subject, disguises, RuleSet.indexes(layers, Side.DENY), search);
        var escalations = new Refusals(subject, disguises, RuleSet.indexes(layers, Side.ESCALATE), search);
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
        var coverage = new Coverage(subject, layers, search);
        Verdict held = heldBy(List.of(denials, escalations));
        if (held == null) {
            return coverage.verdict();
        }
        Rule own = coverage.own();
        return own == null ? held : Reasons.allowed(List.of(own));
    }

    private boolean isGuarded() {
        if (guarded == null) {
            guarded = guard.isTouchedBy(subject);
        }
        return guarded;
    }

    /** Why only a grant of this very call will do; null if wider ones count too. */
    private static @Nullable Verdict heldBy(List<Refusals> sides) {
        Rule rule = RuleSet.first(sides, Refusals::suspected);
        if (rule != null) {
            return Reasons.suspected(rule);
        }
        rule = RuleSet.first(sides, Refusals::rearranged);
        return rule == null ? null : Reasons.rearranged(rule);
    }
}

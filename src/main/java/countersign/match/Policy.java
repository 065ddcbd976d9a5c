package countersign.match;

import countersign.call.Hints;
import countersign.call.Subject;
import countersign.grant.Side;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Deny, then escalate, then allow, whatever the order of the rules. Safe to share between threads. */
public final class Policy {
    private final Guard guard;

    /** {@code guarded} is the files and folders that no grant may touch: the console's home and the agents' hook settings. */
    public Policy(List<Path> guarded) {
        this(guarded, System.getenv());
    }

    /** {@code environment} gives {@code ~}, {@code $HOME} and their like a meaning. */
    public Policy(List<Path> guarded, Map<String, String> environment) {
        this.guard = new Guard(guarded, environment);
    }

    public Verdict decide(Subject subject, List<RuleSet> layers) {
        Search search = Coverage.searchFor(subject);
        var denials = new Refusals(subject, RuleSet.indexes(layers, Side.DENY), search);
        var escalations = new Refusals(subject, RuleSet.indexes(layers, Side.ESCALATE), search);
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
        if (guard.isTouchedBy(subject)) {
            return Reasons.GUARDED;
        }
        var coverage = new Coverage(subject, layers, search);
        rule = RuleSet.first(List.of(denials, escalations), Refusals::suspected);
        if (rule == null) {
            return coverage.verdict();
        }
        Rule own = coverage.own();
        return own == null ? Reasons.suspected(rule) : Reasons.allowed(List.of(own));
    }

    /** Each part of a shell call's outermost list or pipeline with the {@code shell} allow rule that covers it. */
    public List<PartCover> parts(Subject subject, List<RuleSet> layers) {
        return new Coverage(subject, layers, Coverage.searchFor(subject)).parts();
    }

    /**
     * The allow grants that would cover the call but for its weaker annotations. A call that brings none is not covered
     * by such grants either, but is no reason to withdraw them: its agent may just not pass annotations on.
     */
    public List<Rule> weakened(Subject subject, List<RuleSet> layers) {
        Hints now = subject.call().annotations();
        if (now == null) {
            return List.of();
        }
        Set<Rule> found = new LinkedHashSet<>();
        // Turning down every rule makes the search visit them all.
        var collecting = new Search(rule -> {
            if (Coverage.isWeakened(rule, now)) {
                found.add(rule);
            }
            return false;
        });
        new Coverage(subject, layers, collecting).verdict();
        return List.copyOf(found);
    }
}

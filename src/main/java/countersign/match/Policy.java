package countersign.match;

import countersign.call.Subject;
import countersign.grant.Side;
import java.nio.file.Path;
import java.util.List;

/** Deny, then escalate, then allow, whatever the order of the rules. */
public final class Policy {
    private final List<Path> guarded;

    /** @param guarded the files and folders that no grant may touch: the console's home and the agents' hook settings */
    public Policy(List<Path> guarded) {
        this.guarded = List.copyOf(guarded);
    }

    public Verdict decide(Subject subject, List<RuleSet> layers) {
        for (Side side : List.of(Side.DENY, Side.ESCALATE, Side.ALLOW)) {
            for (RuleSet layer : layers) {
                if (side == Side.ESCALATE && layer.doubt() != null) {
                    return new Verdict(Verdict.Kind.ESCALATE, List.of(), layer.doubt());
                }
                for (Rule rule : layer.rules()) {
                    if (rule.side() == side
                            && (rule.entry().equals(Proposals.exact(subject))
                                    || rule.entry().equals(Proposals.wholeTool(subject)))) {
                        return new Verdict(Verdict.Kind.valueOf(side.name()), List.of(rule), rule.text());
                    }
                }
            }
        }
        return new Verdict(Verdict.Kind.ASK, List.of(), "No grant covers this call.");
    }
}

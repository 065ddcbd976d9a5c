package countersign.gate;

import countersign.call.Subject;
import countersign.grant.Change;
import countersign.grant.Grant;
import countersign.grant.Grants;
import countersign.grant.Side;
import countersign.policy.Layer;
import countersign.policy.Origin;
import countersign.policy.Policy;
import countersign.policy.Rule;
import countersign.policy.RuleSet;
import countersign.policy.Verdict;
import java.util.List;

/** The grants of one turn. They live in memory only: an answer for this turn says nothing about the next. */
public final class ToolGrantSet implements Layer {
    private Grants grants = Grants.NONE;
    private RuleSet rules = RuleSet.EMPTY;
    private boolean over;

    /** Adds each grant once. An empty key grants nothing, and neither does a turn that is over. */
    public List<Change> grant(List<Grant> granted) {
        return apply(granted.stream()
                .<Change>map(grant -> new Change.Add(Side.ALLOW, grant))
                .toList());
    }

    public boolean covers(Subject subject, Policy policy) {
        return policy.decide(subject, List.of(rules())).kind() == Verdict.Kind.ALLOW;
    }

    public int size() {
        return list().size();
    }

    /** In the order in which they were made. */
    public List<Grant> list() {
        return read().on(Side.ALLOW);
    }

    public synchronized boolean isOver() {
        return over;
    }

    @Override
    public synchronized Grants read() {
        return grants;
    }

    @Override
    public synchronized List<Change> apply(List<Change> changes) {
        List<Change> wanted = changes.stream()
                .filter(change ->
                        !over && change.added().filter(ToolGrantSet::isEmptyKey).isEmpty())
                .toList();
        List<Change> made = grants.effective(wanted);
        grants = grants.with(wanted);
        rules = RuleSet.of(Rule.allOf(Origin.TURN, grants));
        return made;
    }

    @Override
    public Origin origin() {
        return Origin.TURN;
    }

    @Override
    public synchronized RuleSet rules() {
        return rules;
    }

    synchronized void end() {
        over = true;
        grants = Grants.NONE;
        rules = RuleSet.EMPTY;
    }

    private static boolean isEmptyKey(Grant grant) {
        return grant.entry().pattern().isEmpty() && grant.entry().hints().isEmpty();
    }
}

package countersign.gate;

import countersign.advice.Proposals;
import countersign.grant.Change;
import countersign.grant.Grant;
import countersign.grant.Scope;
import countersign.grant.Side;
import countersign.grant.StoreFailure;
import countersign.policy.Layer;
import countersign.policy.Origin;
import countersign.policy.Rule;
import java.time.Instant;
import java.util.List;

/** Puts an answer's grants where the person asked, or in the next best place, and says so. Never throws. */
final class GrantSaver {
    private final Rules rules;
    private final Notices notices;

    GrantSaver(Rules rules, Notices notices) {
        this.rules = rules;
        this.notices = notices;
    }

    /** Returns the grants, each with the place where it ended up. */
    List<Rule> keep(Pending pending, Answer answer) {
        Origin origin = answer.keptIn();
        if (origin == null) {
            return List.of();
        }
        Side side = answer.choice().side();
        Instant now = Instant.now();
        List<Grant> grants = answer.entries().stream()
                .map(entry -> Proposals.grant(entry, pending.subject(), side, Scope.SESSION, now))
                .map(grant -> side == Side.DENY ? grant.withReason(answer.reason()) : grant)
                .toList();
        Layer asked = rules.layer(pending, origin).orElseThrow();
        Layer conversation = pending.conversation().grants();
        if (!origin.isShared()) {
            reporting(() -> asked.apply(additions(asked, side, grants)));
        } else if (!keepShared(asked, conversation, side, grants)) {
            reporting(() -> conversation.apply(additions(conversation, side, grants)));
            return rules(conversation, side, grants);
        }
        return rules(asked, side, grants);
    }

    /** Takes back grants that were made when the call's tool promised more than it does now. */
    void withdraw(Pending pending, List<Rule> weakened) {
        for (Rule rule : weakened) {
            Grant grant = rule.grant();
            if (grant != null) {
                rules.layer(pending, rule.origin()).ifPresent(layer -> reporting(() -> layer.revoke(List.of(grant))));
                notices.report("A grant was withdrawn, because its tool now promises less than when you made it: "
                        + rule.text() + ".");
            }
        }
    }

    private void reporting(Runnable write) {
        try {
            write.run();
        } catch (StoreFailure e) {
            notices.report(e.getMessage());
        }
    }

    private boolean keepShared(Layer shared, Layer conversation, Side side, List<Grant> grants) {
        try {
            shared.apply(additions(shared, side, grants));
        } catch (StoreFailure e) {
            notices.report(e.getMessage() + (side == Side.ALLOW ? " The grant" : " The refusal")
                    + " was kept for this conversation only. Once that is put right, use Move to "
                    + (shared.origin() == Origin.USER ? "every " : "") + "project in Conversations.");
            return false;
        }
        // One decision, one record.
        List<Change> twins = conversation
                .read()
                .effective(grants.stream()
                        .<Change>map(grant -> new Change.Remove(side, grant))
                        .toList());
        if (!twins.isEmpty()) {
            reporting(() -> conversation.apply(twins));
        }
        return true;
    }

    private static List<Change> additions(Layer layer, Side side, List<Grant> grants) {
        return grants.stream()
                .<Change>map(grant ->
                        new Change.Add(side, grant.withScope(layer.origin().scope())))
                .toList();
    }

    private static List<Rule> rules(Layer layer, Side side, List<Grant> grants) {
        return grants.stream()
                .map(grant -> Rule.of(layer.origin(), side, grant))
                .toList();
    }
}

package countersign.gate;

import static java.util.Objects.requireNonNull;

import countersign.grant.Change;
import countersign.grant.Grant;
import countersign.grant.GrantStore;
import countersign.grant.Scope;
import countersign.grant.Side;
import countersign.grant.StoreFailure;
import countersign.policy.Origin;
import countersign.policy.Proposals;
import countersign.policy.Rule;
import java.time.Instant;
import java.util.List;

/** Puts an answer's grants where the person asked, or in the next best place, and says so. Never throws. */
final class GrantSaver {
    private final Notices notices;

    GrantSaver(Notices notices) {
        this.notices = notices;
    }

    /** Returns the grants, each with the place where it ended up. */
    List<Rule> keep(Pending pending, Answer answer) {
        Origin origin = answer.choice().keptIn();
        if (origin == null) {
            return List.of();
        }
        Side side = answer.choice().side();
        Instant now = Instant.now();
        List<Grant> grants = answer.entries().stream()
                .map(entry -> Proposals.grant(entry, pending.subject(), side, Scope.SESSION, now))
                .toList();
        Conversation conversation = pending.conversation();
        if (origin == Origin.TURN) {
            requireNonNull(pending.turn()).grant(grants);
        } else if (origin == Origin.CONVERSATION || !keepInProject(conversation, side, grants)) {
            change(conversation.grants(), additions(side, grants, Scope.SESSION));
            return rules(Origin.CONVERSATION, side, grants);
        }
        return rules(origin, side, grants);
    }

    /** Takes back grants that were made when the call's tool promised more than it does now. */
    void withdraw(Pending pending, List<Rule> weakened) {
        for (Rule rule : weakened) {
            GrantStore store = switch (rule.origin()) {
                case TURN -> pending.turn();
                case CONVERSATION -> pending.conversation().grants();
                case PROJECT -> pending.conversation().project();
                case CONFIG -> null;
            };
            if (store != null && rule.grant() != null) {
                change(store, List.of(new Change.Remove(Side.ALLOW, rule.grant())));
                notices.problem("A grant was withdrawn, because its tool now promises less than when you made it: "
                        + rule.text() + ".");
            }
        }
    }

    /** Reports a failure instead of throwing it. */
    private void change(GrantStore store, List<Change> changes) {
        try {
            store.apply(changes);
        } catch (StoreFailure e) {
            notices.problem(e.getMessage());
        }
    }

    private boolean keepInProject(Conversation conversation, Side side, List<Grant> grants) {
        try {
            conversation.project().apply(additions(side, grants, Scope.ALWAYS));
        } catch (StoreFailure e) {
            notices.problem(
                    e.getMessage() + (side == Side.ALLOW ? " The grant" : " The refusal")
                            + " was kept for this conversation only. Once that is put right, use Move to project in Conversations.");
            return false;
        }
        // One decision, one record.
        List<Change> twins = conversation
                .grants()
                .read()
                .effective(grants.stream()
                        .<Change>map(grant -> new Change.Remove(side, grant))
                        .toList());
        if (!twins.isEmpty()) {
            change(conversation.grants(), twins);
        }
        return true;
    }

    private static List<Change> additions(Side side, List<Grant> grants, Scope scope) {
        return grants.stream()
                .<Change>map(grant -> new Change.Add(side, grant.withScope(scope)))
                .toList();
    }

    private static List<Rule> rules(Origin origin, Side side, List<Grant> grants) {
        return grants.stream().map(grant -> Rule.of(origin, side, grant)).toList();
    }
}

package countersign.ui.activity;

import countersign.gate.Console;
import countersign.grant.GrantStore;
import countersign.grant.Grants;
import countersign.grant.Side;
import countersign.history.RecordedCall;
import countersign.history.RecordedRule;
import countersign.history.RuleId;
import countersign.match.Origin;
import countersign.match.Rule;
import countersign.match.RuleSet;

/** What has become of a rule that the record names. */
enum Standing {
    IN_FORCE("In force"),
    ENDED("Ended or revoked"),
    REVOKED("Revoked or changed"),
    LIFTED("Lifted or changed"),
    REMOVED("Removed or changed"),
    UNKNOWN("Cannot be read now");

    private final String label;

    Standing(String label) {
        this.label = label;
    }

    String label() {
        return label;
    }

    /** Looks in the place where the rule was kept, so it may touch the disk. */
    static Standing of(RecordedRule rule, RecordedCall call, Console console) {
        RuleSet now = switch (rule.origin()) {
            case CONFIG -> console.rules().config().rules();
            case PROJECT -> console.projects().at(call.project()).rules();
            case CONVERSATION ->
                rulesIn(
                        console.conversations()
                                .get(call.conversation(), call.project())
                                .grants(),
                        rule.origin());
            case TURN ->
                console.conversations()
                        .find(call.conversation())
                        .map(live -> rulesIn(live.turn(), rule.origin()))
                        .orElse(RuleSet.EMPTY);
        };
        if (now.rules().stream().anyMatch(kept -> RuleId.of(kept, call.conversation(), call.project()) == rule.id())) {
            return IN_FORCE;
        }
        if (now.doubt() != null) {
            return UNKNOWN;
        }
        return switch (rule.origin()) {
            case TURN -> ENDED;
            case CONFIG -> REMOVED;
            case CONVERSATION, PROJECT -> rule.side() == Side.ALLOW ? REVOKED : LIFTED;
        };
    }

    private static RuleSet rulesIn(GrantStore store, Origin origin) {
        Grants stored = store.read();
        return new RuleSet(Rule.allOf(origin, stored), stored.problem());
    }
}

package countersign.ui.activity;

import static java.util.stream.Collectors.joining;

import countersign.grant.Side;
import countersign.history.calls.RecordedCall;
import countersign.history.calls.RecordedRule;
import java.util.List;
import java.util.Map;

/** What has become of a rule that the record names. An edit makes a new rule, so the old one counts as gone. */
enum RuleStatus {
    IN_FORCE("In force"),
    ENDED("Ended"),
    REVOKED("Revoked"),
    LIFTED("Lifted"),
    REMOVED("Removed"),
    UNKNOWN("Cannot be read now");

    private final String label;

    RuleStatus(String label) {
        this.label = label;
    }

    String label() {
        return label;
    }

    static RuleStatus gone(RecordedRule rule) {
        return switch (rule.origin()) {
            case TURN -> ENDED;
            case CONFIG -> REMOVED;
            case CONVERSATION, PROJECT, USER -> rule.side() == Side.ALLOW ? REVOKED : LIFTED;
        };
    }

    /** What a call's row says of its rules; empty while they all stand. */
    static String mark(RecordedCall call, Map<Long, RuleStatus> statuses) {
        List<RuleStatus> found = call.rules().stream()
                .map(rule -> statuses.getOrDefault(rule.id(), IN_FORCE))
                .distinct()
                .toList();
        if (found.stream().allMatch(IN_FORCE::equals)) {
            return "";
        }
        return found.contains(IN_FORCE)
                ? "Partly in force"
                : found.stream().map(RuleStatus::label).collect(joining(", "));
    }
}

package countersign.history;

import countersign.grant.Side;
import countersign.policy.Origin;

/**
 * A grant or declared rule as the record remembers it, whether or not it is still in force.
 *
 * @param id see {@link RuleId}
 * @param made whether the answer to the call made it; otherwise it decided the call
 */
public record RecordedRule(long id, Origin origin, Side side, String text, boolean made) {}

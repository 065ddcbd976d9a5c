package countersign.history.calls;

import countersign.grant.Side;
import countersign.policy.Origin;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A grant or declared rule as the record remembers it, whether or not it is still in force.
 *
 * @param id see {@link RuleId}
 * @param project whose list held it; null for a rule of any other origin
 * @param made whether the answer to the call made it; otherwise it decided the call
 */
public record RecordedRule(
        long id, Origin origin, Side side, @Nullable Path project, String text, boolean made) {}

package countersign.policy;

import countersign.grant.Entry;
import countersign.grant.EntryText;
import countersign.grant.Grant;
import countersign.grant.Grants;
import countersign.grant.Side;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An entry in force.
 *
 * @param grant the grant behind it; null for a rule declared in the configuration
 */
public record Rule(
        Origin origin, Side side, Entry entry, @Nullable Grant grant) {
    public static Rule of(Origin origin, Side side, Grant grant) {
        return new Rule(origin, side, grant.entry(), grant);
    }

    public static List<Rule> allOf(Origin origin, Grants grants) {
        return List.of(Side.values()).stream()
                .flatMap(side -> grants.on(side).stream().map(grant -> of(origin, side, grant)))
                .toList();
    }

    /** What the rule covers, in words. */
    public String text() {
        return grant == null ? EntryText.of(entry) : EntryText.of(grant);
    }
}

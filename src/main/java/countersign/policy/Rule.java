package countersign.policy;

import countersign.grant.Entry;
import countersign.grant.EntryText;
import countersign.grant.Grant;
import countersign.grant.Grants;
import countersign.grant.Side;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An entry in force.
 *
 * @param grant the grant behind it; null for a rule declared in the configuration
 * @param project whose refusal it is, where that is not the project of the call's conversation
 */
public record Rule(
        Origin origin,
        Side side,
        Entry entry,
        @Nullable Grant grant,
        @Nullable Path project) {
    public Rule(Origin origin, Side side, Entry entry, @Nullable Grant grant) {
        this(origin, side, entry, grant, null);
    }

    /** This refusal of the project at {@code root}, as it binds the calls of other projects. */
    public Rule from(Path root) {
        return new Rule(origin, side, entry, grant, root);
    }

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

package countersign.editor;

import countersign.advice.Flag;
import countersign.grant.Grant;
import countersign.grant.Member;
import countersign.grant.Side;
import countersign.history.calls.GrantRecords;
import countersign.policy.Origin;
import countersign.policy.Rule;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One line of a store or of the configuration, with what is known about it.
 *
 * @param ruleId its id in the record of calls; 0 if it is not in force
 * @param use null where no record is kept
 */
public record Item(
        Origin origin, Side side, Member member, long ruleId, GrantRecords.@Nullable Use use, List<Flag> flags) {
    /** What the line says, whether or not it is in force; null if it cannot be read. */
    public @Nullable Grant grant() {
        return member.asGrant().orElse(null);
    }

    public long uses() {
        return use == null ? 0 : use.count();
    }

    public Optional<Rule> rule() {
        return member instanceof Grant grant ? Optional.of(Rule.of(origin, side, grant)) : Optional.empty();
    }

    /** The same for as long as the line is the same. Its hash leaves out the JSON, which is slow to walk. */
    public Object key() {
        record Key(Origin origin, Side side, Member member, long ruleId) {
            @Override
            public int hashCode() {
                return ruleId == 0 ? member.hashCode() : Long.hashCode(ruleId);
            }
        }
        return new Key(origin, side, member, ruleId);
    }
}

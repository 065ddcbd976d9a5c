package countersign.grant;

import java.util.List;
import java.util.Optional;

/**
 * An edit of a store. It names grants by their entry, not their position, so it can be applied to whatever the store
 * holds at the moment of writing, and no other writer's work is lost.
 */
public sealed interface Change {
    Side side();

    Change inverse();

    /** Takes these off the allow list. */
    static List<Change> revoking(List<Grant> grants) {
        return grants.stream()
                .<Change>map(grant -> new Remove(Side.ALLOW, grant))
                .toList();
    }

    /** Does nothing when the entry is already there. */
    record Add(Side side, Member member) implements Change {
        @Override
        public Change inverse() {
            return new Remove(side, member);
        }
    }

    /** Does nothing when the entry is already gone. */
    record Remove(Side side, Member member) implements Change {
        @Override
        public Change inverse() {
            return new Add(side, member);
        }
    }

    /** Keeps the position. Fails when {@code before} is gone, so that an edit never revives a revoked grant. */
    record Replace(Side side, Member before, Member after) implements Change {
        @Override
        public Change inverse() {
            return new Replace(side, after, before);
        }
    }

    /** What this change puts into the list, if anything. */
    default Optional<Grant> added() {
        Member member = switch (this) {
            case Add add -> add.member();
            case Replace replace -> replace.after();
            case Remove _ -> null;
        };
        return member instanceof Grant grant ? Optional.of(grant) : Optional.empty();
    }

    /** What this change takes out of the list, if anything. */
    default Optional<Grant> removed() {
        return inverse().added();
    }
}

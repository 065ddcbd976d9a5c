package countersign.grant;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one store holds: an allow list and a deny list, in their stored order.
 *
 * @param escalate only the configuration has any
 * @param problem why the store, or part of it, could not be read
 */
public record Grants(
        List<Member> allow,
        List<Member> deny,
        List<Member> escalate,
        @Nullable String problem) {
    public static final Grants NONE = new Grants(List.of(), List.of(), null);

    public Grants(List<Member> allow, List<Member> deny, @Nullable String problem) {
        this(allow, deny, List.of(), problem);
    }

    public static Grants unreadable(String cause) {
        return new Grants(List.of(), List.of(), cause);
    }

    public List<Member> members(Side side) {
        return switch (side) {
            case ALLOW -> allow;
            case DENY -> deny;
            case ESCALATE -> escalate;
        };
    }

    /** How many allow entries wait for the person to accept them. */
    public long unaccepted() {
        return allow.stream().filter(Member.Unaccepted.class::isInstance).count();
    }

    /** The members that could be read. */
    public List<Grant> on(Side side) {
        return members(side).stream()
                .filter(Grant.class::isInstance)
                .map(Grant.class::cast)
                .toList();
    }

    public boolean holds(Side side, Entry entry) {
        return members(side).stream()
                .anyMatch(
                        member -> member instanceof Grant grant && grant.entry().equals(entry));
    }

    public boolean isEmpty() {
        return allow.isEmpty() && deny.isEmpty() && escalate.isEmpty();
    }

    /** Throws {@link StoreFailure} if a change replaces a grant that is no longer there. */
    public Grants with(List<Change> changes) {
        return new Grants(
                edited(Side.ALLOW, changes), edited(Side.DENY, changes), edited(Side.ESCALATE, changes), problem);
    }

    /** The part of {@code changes} that would alter these grants: what an undo has to take back. */
    public List<Change> effective(List<Change> changes) {
        List<Change> effective = new ArrayList<>();
        List.of(Side.values()).forEach(side -> new ListEdit(side, members(side), changes).collectMade(effective));
        return effective;
    }

    private List<Member> edited(Side side, List<Change> changes) {
        return new ListEdit(side, members(side), changes).result();
    }
}

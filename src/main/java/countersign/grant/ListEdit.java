package countersign.grant;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Applies changes to one list, in time proportional to the list plus the changes. */
final class ListEdit {
    private final Side side;
    /** Removed members leave a null, so that the positions in {@link #places} stay true. */
    private final List<@Nullable Member> slots;

    private final Map<Object, List<Integer>> places = new HashMap<>();
    private final List<Change> made = new ArrayList<>();

    ListEdit(Side side, List<Member> members, List<Change> changes) {
        this.side = side;
        this.slots = new ArrayList<>(members.size());
        members.forEach(this::append);
        for (Change change : changes) {
            if (change.side() == side) {
                apply(change);
            }
        }
    }

    List<Member> result() {
        List<Member> members = new ArrayList<>(slots.size());
        for (Member member : slots) {
            if (member != null) {
                members.add(member);
            }
        }
        return List.copyOf(members);
    }

    void collectMade(List<Change> into) {
        into.addAll(made);
    }

    private void apply(Change change) {
        switch (change) {
            case Change.Add add -> {
                if (!places.containsKey(identity(add.member()))) {
                    append(add.member());
                    made.add(add);
                }
            }
            case Change.Remove remove -> {
                // Every copy goes: one left behind would keep a revoked grant in force.
                for (Member removed : take(remove.member())) {
                    made.add(new Change.Remove(side, removed));
                }
            }
            case Change.Replace replace -> replace(replace.before(), replace.after());
        }
    }

    private void replace(Member before, Member after) {
        List<Integer> found = places.get(identity(before));
        if (found == null) {
            throw new StoreFailure("That grant was changed or removed elsewhere. Nothing was saved.");
        }
        Member stored = take(before).getFirst();
        if (places.containsKey(identity(after))) {
            made.add(new Change.Remove(side, stored));
        } else {
            slots.set(found.getFirst(), after);
            places.put(identity(after), new ArrayList<>(List.of(found.getFirst())));
            made.add(new Change.Replace(side, stored, after));
        }
    }

    private void append(Member member) {
        places.computeIfAbsent(identity(member), _ -> new ArrayList<>(1)).add(slots.size());
        slots.add(member);
    }

    private List<Member> take(Member member) {
        List<Member> taken = new ArrayList<>();
        for (int place : requireNonNullElse(places.remove(identity(member)), List.<Integer>of())) {
            taken.add(requireNonNull(slots.set(place, null)));
        }
        return taken;
    }

    private static Object identity(Member member) {
        return member instanceof Grant grant ? grant.entry() : member.json();
    }
}

package countersign.editor;

import static java.util.Objects.requireNonNull;

import countersign.advice.Proposals;
import countersign.advice.Tidy;
import countersign.grant.Change;
import countersign.grant.Dialect;
import countersign.grant.Entry;
import countersign.grant.EntryText;
import countersign.grant.Grant;
import countersign.grant.Side;
import countersign.policy.Entries;
import countersign.policy.Origin;
import countersign.text.BadInput;
import countersign.text.Visible;
import countersign.text.Words;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * One action of the person's, which may touch several stores. The methods that build one throw {@link BadInput} when
 * it cannot be done.
 *
 * @param done what to say afterwards
 * @param whole whether it must happen entirely or not at all, as a move must
 */
public record Edit(String done, List<Step> steps, boolean whole) {
    public static Edit remove(Snapshot snapshot, List<Item> items) {
        List<Step> steps = items.stream()
                .collect(Collectors.groupingBy(Item::origin, TreeMap::new, Collectors.toList()))
                .entrySet()
                .stream()
                .map(group -> step(
                        snapshot,
                        group.getKey(),
                        group.getValue(),
                        item -> new Change.Remove(item.side(), item.member())))
                .toList();
        return new Edit(removalVerb(items, true) + " " + what(items) + ".", steps, false);
    }

    /** "Revoke", "Lift" or "Remove", or their past. */
    public static String removalVerb(List<Item> items, boolean past) {
        boolean inForce = items.stream().allMatch(item -> item.member() instanceof Grant);
        if (inForce && items.stream().allMatch(item -> item.side() == Side.ALLOW)) {
            return past ? "Revoked" : "Revoke";
        }
        if (inForce && items.stream().allMatch(item -> item.side() == Side.DENY)) {
            return past ? "Lifted" : "Lift";
        }
        return past ? "Removed" : "Remove";
    }

    /** Accepts entries that came into the project's allow-list from outside. */
    public static Edit accept(Snapshot snapshot, List<Item> items) {
        List<Step> steps = new ArrayList<>(List.of(step(
                snapshot,
                Origin.PROJECT,
                items,
                item -> new Change.Replace(Side.ALLOW, item.member(), requireNonNull(item.grant())))));
        steps.addAll(removalsFromConversation(
                snapshot,
                Side.ALLOW,
                items.stream().map(item -> requireNonNull(item.grant())).toList()));
        return new Edit("Accepted " + what(items) + ".", steps, false);
    }

    /** Writes the refusals that have vanished back into the project's deny-list. */
    public static Edit restore(Snapshot snapshot) {
        List<Item> items = snapshot.vanished();
        Step step = step(
                snapshot, Origin.PROJECT, items, item -> new Change.Replace(Side.DENY, item.member(), item.member()));
        return new Edit("Restored " + what(items) + ".", List.of(step), false);
    }

    /** Moves grants between the conversation, the project and every project. */
    public static Edit move(Snapshot snapshot, List<Item> items, Origin to) {
        items.forEach(item -> checkWidth(
                snapshot, to, item.side(), requireNonNull(item.grant()).entry()));
        Origin from = items.getFirst().origin();
        Step out = step(snapshot, from, items, item -> new Change.Remove(item.side(), item.member()));
        Step in = step(
                snapshot,
                to,
                items,
                item -> new Change.Add(item.side(), requireNonNull(item.grant()).withScope(to.scope())));
        // A crash between the two writes leaves the grant in both places, which the conversation mends when it is
        // loaded.
        return new Edit("Moved " + what(items) + " to " + to.place() + ".", List.of(in, out), true);
    }

    public static Edit add(Snapshot snapshot, Origin to, Side side, Entry entry, String reason) {
        check(snapshot, to, side, entry);
        Grant grant = Grant.of(entry, to.scope(), Instant.now()).withReason(reason);
        List<Step> steps =
                new ArrayList<>(List.of(new Step(to, snapshot.store(to), List.of(new Change.Add(side, grant)))));
        steps.addAll(isList(to) ? removalsFromConversation(snapshot, side, List.of(grant)) : List.of());
        return new Edit("Added " + what(grant) + " to " + to.place() + ".", steps, false);
    }

    /** Allows several entries in the snapshot's own place, in one write. */
    public static Edit allow(Snapshot snapshot, List<Entry> entries) {
        Origin place = snapshot.context().main();
        Instant now = Instant.now();
        List<Change> changes = new ArrayList<>();
        for (Entry entry : entries) {
            checkWidth(snapshot, place, Side.ALLOW, entry);
            Entries.checkStorable(entry, Side.ALLOW);
            changes.add(new Change.Add(Side.ALLOW, Grant.of(entry, place.scope(), now)));
        }
        return new Edit(
                "Added " + Words.count(entries.size(), "grant") + " to " + place.place() + ".",
                List.of(new Step(place, snapshot.store(place), changes)),
                true);
    }

    /** Changes the entry and the reason, and nothing else: the time, the annotations and any unknown fields stay. */
    public static Edit replace(Snapshot snapshot, Item item, Entry entry, String reason) {
        Grant before = requireNonNull(item.grant());
        if (!entry.equals(before.entry())) {
            check(snapshot, item.origin(), item.side(), entry);
        }
        Grant edited = (reason.equals(before.reason()) ? before : before.withReason(reason)).withEntry(entry);
        List<Step> steps = new ArrayList<>(List.of(step(
                snapshot, item.origin(), List.of(item), _ -> new Change.Replace(item.side(), item.member(), edited))));
        steps.addAll(
                isList(item.origin()) ? removalsFromConversation(snapshot, item.side(), List.of(edited)) : List.of());
        return new Edit(
                (entry.equals(before.entry()) ? "Changed the reason for " : "Changed to ") + what(edited) + ".",
                steps,
                false);
    }

    /** One write, so that the new grants never stand without the old ones gone, or the other way round. */
    public static Edit tidy(Snapshot snapshot, Tidy.Plan plan) {
        Origin place = snapshot.context().main();
        Instant now = Instant.now();
        List<Change> changes = new ArrayList<>(Change.revoking(plan.dropped()));
        plan.replacing()
                .keySet()
                .forEach(entry -> changes.add(new Change.Add(Side.ALLOW, Grant.of(entry, place.scope(), now))));
        String added = plan.replacing().isEmpty()
                ? ""
                : " and added " + plan.replacing().size();
        return new Edit(
                "Tidied up: removed " + Words.count(plan.dropped().size(), "grant") + added + ".",
                List.of(new Step(place, snapshot.store(place), changes)),
                true);
    }

    private static void check(Snapshot snapshot, Origin to, Side side, Entry entry) {
        snapshot.context().dialect().check(entry);
        checkWidth(snapshot, to, side, entry);
        Entries.checkStorable(entry, side);
        for (Origin origin : to == Origin.CONVERSATION ? List.of(to, Origin.PROJECT, Origin.USER) : List.of(to)) {
            if (snapshot.holds(origin, side, entry)) {
                throw new BadInput("That entry is already in " + origin.place() + ".");
            }
        }
    }

    private static void checkWidth(Snapshot snapshot, Origin to, Side side, Entry entry) {
        if (isList(to)
                && side == Side.ALLOW
                && snapshot.context().dialect() == Dialect.COUNTERSIGN
                && Proposals.isWholeShell(entry)) {
            throw new BadInput(
                    "Every shell command is too wide to keep for " + (to == Origin.USER ? "every" : "a") + " project.");
        }
    }

    private static boolean isList(Origin origin) {
        return origin == Origin.PROJECT || origin == Origin.USER;
    }

    /** What goes into a list leaves the conversation: a grant is never in both. */
    private static List<Step> removalsFromConversation(Snapshot snapshot, Side side, List<Grant> grants) {
        List<Change> twins = grants.stream()
                .filter(grant -> snapshot.holds(Origin.CONVERSATION, side, grant.entry()))
                .<Change>map(grant -> new Change.Remove(side, grant))
                .toList();
        return twins.isEmpty()
                ? List.of()
                : List.of(new Step(Origin.CONVERSATION, snapshot.store(Origin.CONVERSATION), twins));
    }

    private static Step step(Snapshot snapshot, Origin origin, List<Item> items, Function<Item, Change> change) {
        return new Step(
                origin, snapshot.store(origin), items.stream().map(change).toList());
    }

    private static String what(List<Item> items) {
        Grant only = items.size() == 1 ? items.getFirst().grant() : null;
        return only != null ? what(only) : Words.count(items.size(), "rule");
    }

    private static String what(Grant grant) {
        return "“" + Visible.line(EntryText.subject(grant), 80) + "”";
    }
}

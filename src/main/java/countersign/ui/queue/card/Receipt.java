package countersign.ui.queue.card;

import countersign.gate.Choice;
import countersign.gate.Pending;
import countersign.grant.Change;
import countersign.grant.Entry;
import countersign.grant.Grant;
import countersign.grant.Side;
import countersign.policy.Layer;
import countersign.text.Visible;
import countersign.text.Words;
import countersign.ui.common.GrantLabel;
import countersign.ui.queue.Glances;
import java.util.List;
import java.util.Set;

/**
 * What an answer did, as the stores show it.
 *
 * @param call the first that was answered
 * @param added the grants that were not there before, where they ended up
 * @param replaced a conversation's own copies of them, which gave way
 */
record Receipt(String text, Side side, Pending call, List<Kept> added, List<Kept> replaced) {
    private static final int MAX_SUBJECT = 60;

    record Kept(Layer layer, Side side, List<Grant> grants) {
        List<Change> removing() {
            return grants.stream()
                    .<Change>map(grant -> new Change.Remove(side, grant))
                    .toList();
        }

        List<Change> adding() {
            return removing().stream().map(Change::inverse).toList();
        }
    }

    /** {@code settled} is how many other waiting calls ended with these. */
    static Receipt of(
            Draft draft, Choice choice, List<Pending> answered, List<Kept> added, List<Kept> replaced, int settled) {
        Pending first = answered.getFirst();
        String what = answered.size() > 1
                ? Words.count(answered.size(), "call")
                : "“"
                        + (draft.command() != null && choice.side() == Side.ALLOW
                                ? Visible.line(draft.command(), MAX_SUBJECT)
                                : Glances.gist(first, MAX_SUBJECT))
                        + "”";
        String did = switch (choice.side()) {
            case ALLOW -> "Allowed";
            case DENY -> "Refused";
            case ESCALATE -> "Handed back";
        };
        String text = added.isEmpty()
                ? did + " " + what + (choice.keptIn() == null ? ". Nothing was stored." : ". Nothing new was stored.")
                : did + ", and stored " + places(added, first) + ": " + stored(added, draft.card(), what) + ".";
        return new Receipt(
                text + (settled == 0 ? "" : " That also settled " + Words.count(settled, "waiting call") + "."),
                choice.side(),
                first,
                added,
                replaced);
    }

    /** What is left to say once nothing can be taken back. */
    Receipt closed(String said) {
        return new Receipt(said, side, call, List.of(), List.of());
    }

    private static String places(List<Kept> added, Pending call) {
        if (added.size() > 1) {
            return "in " + added.size() + " places";
        }
        return switch (added.getFirst().layer().origin()) {
            case TURN -> "for the turn";
            case CONVERSATION -> "with the conversation";
            case PROJECT ->
                "in "
                        + Lifetimes.list(
                                call.conversation().project(), added.getFirst().side());
            case USER, CONFIG -> "for every project";
        };
    }

    private static String stored(List<Kept> added, Card card, String what) {
        List<Entry> entries = added.stream()
                .flatMap(kept -> kept.grants().stream())
                .map(Grant::entry)
                .distinct()
                .toList();
        if (Set.copyOf(card.exact()).equals(Set.copyOf(entries))) {
            return "exactly " + what;
        }
        return GrantLabel.lowerFirst(StoredWords.brief(entries));
    }
}

package countersign.ui.queue.card;

import countersign.advice.Proposals;
import countersign.advice.RefusalProposals;
import countersign.advice.Similar;
import countersign.gate.Pending;
import countersign.gate.Request;
import countersign.gate.Rules;
import countersign.grant.Entry;
import countersign.policy.Examination;
import countersign.policy.RuleSet;
import countersign.text.Visible;
import countersign.ui.reading.Reading;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What a card says of its call, or of several that are answered together. It is worked out off the window's thread.
 *
 * @param exact for each call, the entry that covers it and no other
 * @param refusals for each call, what Deny always stores at the exact width
 * @param widerRefusal the wider form that a denial can take; empty when there is none
 */
record Card(
        List<Pending> calls,
        Workplace workplace,
        DiskView view,
        List<Entry> exact,
        List<List<Entry>> refusals,
        Similar similar,
        List<Entry> widerRefusal) {
    private static final int MAX_EDITABLE = 20_000;

    static Card of(Rules rules, List<Pending> calls) {
        List<Entry> exact =
                calls.stream().map(call -> Proposals.exact(call.subject())).toList();

        List<Examination> examined = calls.stream()
                .map(call -> rules.policy().examine(call.subject()))
                .toList();
        DiskView view = DiskView.of(
                rules.policy(),
                calls,
                examined.stream().map(Examination::effects).toList());
        List<List<Entry>> refusals = IntStream.range(0, calls.size())
                .mapToObj(i -> RefusalProposals.exact(examined.get(i), rules.of(calls.get(i), examined.get(i))))
                .toList();
        if (calls.size() > 1) {
            return new Card(
                    calls,
                    Workplace.UNKNOWN,
                    view,
                    exact,
                    refusals,
                    Similar.none("several calls are selected"),
                    List.of());
        }
        List<RuleSet> layers = rules.of(calls.getFirst(), examined.getFirst());
        return new Card(
                calls,
                Workplace.of(calls.getFirst()),
                view,
                exact,
                refusals,
                Similar.of(examined.getFirst(), layers),
                RefusalProposals.similar(examined.getFirst(), layers));
    }

    Reading reading() {
        return view.shown();
    }

    Card with(DiskView newer) {
        return new Card(calls, workplace, newer, exact, refusals, similar, widerRefusal);
    }

    Pending first() {
        return calls.getFirst();
    }

    boolean isBatch() {
        return calls.size() > 1;
    }

    /** Several calls are only ever granted exactly. */
    boolean offers(Width width) {
        return width == Width.EXACT
                || (!isBatch() && (width == Width.TOOL || !similar.entries().isEmpty()));
    }

    /** A text box would hide the characters that the card shows as escapes, so a command with any stays as it is. */
    boolean isEditable() {
        String command = first().call().command();
        return !isBatch()
                && first().request().has(Request.Trait.EDITABLE)
                && command != null
                && command.length() <= MAX_EDITABLE
                && Visible.block(command).equals(command);
    }

    /** The grant key that a width stands for, or why it is not offered. */
    String key(Width width) {
        if (isBatch()) {
            return width == Width.EXACT ? "each call's own exact key" : "not offered for several calls";
        }
        return switch (width) {
            case EXACT -> first().call().keys().call();
            case SIMILAR -> "not offered: " + similar.whyNot();
            case TOOL -> first().call().keys().tool();
        };
    }
}

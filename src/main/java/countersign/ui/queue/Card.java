package countersign.ui.queue;

import countersign.call.Subject;
import countersign.gate.Pending;
import countersign.gate.Request;
import countersign.gate.Rules;
import countersign.grant.Entry;
import countersign.policy.Proposals;
import countersign.policy.RuleSet;
import countersign.policy.Verdict;
import countersign.text.Json;
import countersign.text.Visible;
import countersign.ui.reading.Reading;
import java.util.List;

/**
 * What a card says of its call, or of several that are answered together. It is worked out off the window's thread.
 *
 * @param exact for each call, the entry that covers it and no other
 * @param similar the proposal for that width; empty when there is none
 * @param refusalPrefix the wider form that a denial can take; empty when there is none
 */
record Card(List<Pending> calls, DiskView view, List<Entry> exact, List<Entry> similar, List<Entry> refusalPrefix) {
    private static final int MAX_EDITABLE = 20_000;

    static Card of(Rules rules, List<Pending> calls) {
        List<Entry> exact =
                calls.stream().map(call -> Proposals.exact(call.subject())).toList();
        DiskView view = DiskView.of(calls);
        if (calls.size() > 1) {
            return new Card(calls, view, exact, List.of(), List.of());
        }
        Pending call = calls.getFirst();
        return new Card(
                calls, view, exact, Proposals.similar(call.subject(), rules.of(call)), refusalPrefix(rules, call));
    }

    Reading reading() {
        return view.shown();
    }

    Card with(DiskView newer) {
        return new Card(calls, newer, exact, similar, refusalPrefix);
    }

    Pending first() {
        return calls.getFirst();
    }

    boolean isBatch() {
        return calls.size() > 1;
    }

    /** Several calls are only ever granted exactly. */
    boolean offers(Width width) {
        return width == Width.EXACT || (!isBatch() && (width == Width.TOOL || !similar.isEmpty()));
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
            case SIMILAR -> "nothing safe to propose for this call";
            case TOOL -> first().call().keys().tool();
        };
    }

    /** The parts of a chain that the person has already granted are not what they mean to refuse. */
    private static List<Entry> refusalPrefix(Rules rules, Pending call) {
        if (!call.subject().isShell()) {
            return List.of();
        }
        List<RuleSet> layers = rules.of(call);
        List<Entry> all = Proposals.refusalPrefix(call.subject());
        List<Entry> ungranted = all.stream()
                .filter(prefix -> {
                    var bare = new Subject(
                            call.call().withInput(Json.object().put("command", prefix.pattern())),
                            call.subject().site());
                    return rules.policy().decide(bare, layers).kind() != Verdict.Kind.ALLOW;
                })
                .toList();
        return ungranted.isEmpty() ? all : ungranted;
    }
}

package countersign.ui.queue.card;

import countersign.gate.Answer;
import countersign.gate.Choice;
import countersign.gate.Gate;
import countersign.gate.Pending;
import countersign.gate.Rules;
import countersign.gate.WaitingCalls;
import countersign.grant.Entry;
import countersign.grant.Grant;
import countersign.grant.Grants;
import countersign.grant.Side;
import countersign.policy.Layer;
import countersign.policy.Origin;
import countersign.policy.Verdict;
import countersign.ui.common.Tasks;
import countersign.ui.queue.card.Receipt.Kept;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;

/** Sends the person's answers, says what the last one stored, and takes that back. */
public final class Receipts {
    final ObjectProperty<@Nullable Receipt> shown = new SimpleObjectProperty<>();

    private final Gate gate;
    private final Rules rules;
    private final WaitingCalls waiting;
    private final Tasks tasks;
    private final Runnable publish;

    /** Set by the writes, in their order, so an undo right after an answer takes back that answer and no earlier one. */
    private final AtomicReference<@Nullable Receipt> last = new AtomicReference<>();

    public Receipts(Gate gate, Rules rules, WaitingCalls waiting, Tasks tasks) {
        this.gate = gate;
        this.rules = rules;
        this.waiting = waiting;
        this.tasks = tasks;
        this.publish = tasks.coalesced(() -> shown.set(last.get()));
    }

    /** For a write task. Returns false if every call had ended already. */
    boolean send(Draft draft, Choice choice) {
        last.set(null);
        List<Pending> calls = draft.card().calls();
        Map<Layer, Grants> before = choice.keptIn() == null ? Map.of() : stores(calls);
        Set<Pending> others = new HashSet<>(choice.keptIn() == null ? List.of() : waiting.list());
        List<Pending> answered = new ArrayList<>();
        Set<Entry> entries = new HashSet<>();
        try {
            for (int i = 0; i < calls.size(); i++) {
                Answer answer = draft.answer(choice, i);
                if (gate.answer(calls.get(i), answer)) {
                    answered.add(calls.get(i));
                    entries.addAll(answer.entries());
                }
            }
        } finally {
            // Also when one of several calls would not take the answer: the others have.
            if (!answered.isEmpty()) {
                answered.forEach(others::remove);
                waiting.list().forEach(others::remove);
                last.set(compare(before, entries, draft, choice, answered, others.size()));
            }
            publish.run();
        }
        return !answered.isEmpty();
    }

    void undo() {
        tasks.write(this::takeBack, _ -> shown.set(last.get()));
    }

    void dismiss() {
        last.compareAndSet(shown.get(), null);
        shown.set(last.get());
    }

    private Map<Layer, Grants> stores(List<Pending> calls) {
        Map<Layer, Grants> all = new LinkedHashMap<>();
        calls.stream()
                .flatMap(call -> rules.layers(call.conversation(), call.turn()).stream())
                .filter(layer -> layer.origin() != Origin.CONFIG)
                .forEach(layer -> all.computeIfAbsent(layer, Layer::read));
        return all;
    }

    /** A grant may have been there already, or have gone to another store than was asked for. Only the stores can tell. */
    private static Receipt compare(
            Map<Layer, Grants> before,
            Set<Entry> entries,
            Draft draft,
            Choice choice,
            List<Pending> answered,
            int settled) {
        List<Kept> added = new ArrayList<>();
        List<Kept> replaced = new ArrayList<>();
        before.forEach((layer, old) -> {
            Grants now = layer.read();
            added.add(onlyIn(now, old, layer, choice.side(), entries));
            replaced.add(onlyIn(old, now, layer, choice.side(), entries));
        });
        added.removeIf(kept -> kept.grants().isEmpty());
        replaced.removeIf(kept -> kept.grants().isEmpty() || kept.layer().origin() != Origin.CONVERSATION);
        return Receipt.of(draft, choice, answered, added, replaced, settled);
    }

    private static Kept onlyIn(Grants these, Grants others, Layer layer, Side side, Set<Entry> entries) {
        List<Grant> grants = these.on(side).stream()
                .filter(grant -> entries.contains(grant.entry()) && !others.holds(side, grant.entry()))
                .toList();
        return new Kept(layer, side, grants);
    }

    private boolean takeBack() {
        Receipt receipt = last.get();
        if (receipt == null || receipt.added().isEmpty()) {
            return false;
        }
        int found = 0;
        int wanted = 0;
        for (Kept kept : receipt.added()) {
            found += gate.edit(kept.layer(), kept.removing()).size();
            wanted += kept.grants().size();
        }
        // Whoever has revoked the new grant meanwhile does not want its older copy either.
        if (found == wanted) {
            receipt.replaced().forEach(kept -> gate.edit(kept.layer(), kept.adding()));
        }
        return last.compareAndSet(receipt, receipt.closed(undone(receipt, found > 0)));
    }

    private String undone(Receipt receipt, boolean found) {
        Verdict.Kind now = gate.offers().verdict(receipt.call()).kind();
        if (receipt.side() == Side.DENY) {
            return (found ? "Refusal lifted." : "That refusal had been lifted, changed or moved already.")
                    + (now == Verdict.Kind.DENY ? " Another still refuses such a call." : "")
                    + " The call itself stays refused.";
        }
        return (found ? "Grant taken back." : "That grant had ended, or been changed or moved, already.")
                + (now == Verdict.Kind.ALLOW ? " Another still allows such a call." : "")
                + " The call itself has gone ahead, like any other it covered.";
    }
}

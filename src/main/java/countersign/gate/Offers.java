package countersign.gate;

import static java.util.Objects.requireNonNull;

import countersign.advice.Proposals;
import countersign.grant.Entry;
import countersign.grant.EntryText;
import countersign.grant.Side;
import countersign.policy.Examination;
import countersign.policy.Layer;
import countersign.policy.Origin;
import countersign.policy.Rule;
import countersign.policy.RuleSet;
import countersign.policy.Verdict;
import countersign.text.Visible;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import tools.jackson.databind.JsonNode;

/**
 * Which answers the waiting calls can take at one moment, and what they would do. The card and the gate both ask here.
 * It looks at each call and each store once, so it is for one thread and is not to be kept.
 */
public final class Offers {
    private final Rules rules;
    private final WaitingCalls waiting;
    private final Map<Pending, Examination> examined = new HashMap<>();
    private final Map<Conversation, List<RuleSet>> stored = new HashMap<>();

    private final Map<Pending, List<RuleSet>> elsewhere = new HashMap<>();

    Offers(Rules rules, WaitingCalls waiting) {
        this.rules = rules;
        this.waiting = waiting;
    }

    /** What the rules say of the call with nothing added. */
    public Verdict verdict(Pending pending) {
        return decideWith(pending, RuleSet.EMPTY);
    }

    /** Why the call cannot be answered like this, or nothing if it can. */
    public Optional<String> obstacle(Pending pending, Answer answer) {
        Request request = pending.request();
        Choice choice = answer.choice();
        if (answer.editedInput() != null) {
            return editObstacle(pending, choice, answer.editedInput());
        }
        if (choice == Choice.HAND_BACK && !request.has(Request.Trait.HAND_BACK)) {
            return Optional.of("This caller has no prompt of its own.");
        }
        if (choice.keptIn() == null) {
            return Optional.empty();
        }
        if (request.has(Request.Trait.ONCE_ONLY) && choice.side() == Side.ALLOW) {
            return Optional.of(
                    "The agent does not show all that would run, or wants a person to see it, so this can only be allowed once.");
        }
        if (choice == Choice.TURN && (pending.turn() == null || pending.turn().isOver())) {
            return Optional.of(
                    pending.turn() == null
                            ? "This caller does not say when a turn ends."
                            : "This call's turn is over.");
        }
        if (choice == Choice.ALWAYS
                && pending.call().command() != null
                && answer.entries().contains(Proposals.wholeTool(pending.subject()))) {
            return Optional.of(
                    "Every shell command, for good, is too wide. Choose a narrower width or a shorter time.");
        }
        return entriesObstacle(pending, answer);
    }

    /** How many waiting calls, this one included, the answer would end. */
    public int settles(Pending pending, Answer answer) {
        Choice choice = answer.choice();
        List<Entry> entries = answer.entries();
        Origin origin = answer.keptIn();
        if (origin == null) {
            return 1;
        }
        RuleSet proposed = RuleSet.of(origin, choice.side(), entries);
        Optional<Layer> layer = rules.layer(pending, origin);

        return (int) waiting.list().stream()
                .filter(other -> rules.layer(other, origin).equals(layer))
                .filter(other -> takesEffect(decideWith(other, proposed), choice.side()))
                .count();
    }

    private Optional<String> editObstacle(Pending pending, Choice choice, JsonNode edited) {
        if (!pending.request().has(Request.Trait.EDITABLE)) {
            return Optional.of("This agent cannot run an edited call.");
        }
        if (choice != Choice.ONCE) {
            return Optional.of("An edited call can only be allowed once.");
        }
        Examination call =
                rules.policy().examine(pending.subject().with(pending.call().withInput(edited)));
        Verdict verdict = call.decide(rules.of(pending, call));
        return verdict.kind() == Verdict.Kind.DENY ? Optional.of(verdict.reason()) : Optional.empty();
    }

    /** What is stored from a card must do to this very call what the button says. */
    private Optional<String> entriesObstacle(Pending pending, Answer answer) {
        Choice choice = answer.choice();
        List<Entry> entries = answer.entries();
        if (entries.isEmpty()) {
            return Optional.of("There is nothing to store.");
        }
        Origin origin = requireNonNull(answer.keptIn());
        Predicate<Entry> worksAlone = entry ->
                takesEffect(decide(pending, List.of(RuleSet.of(origin, choice.side(), List.of(entry)))), choice.side());
        if (choice.side() == Side.DENY) {
            return entries.stream().filter(worksAlone.negate()).findFirst().map(Offers::missesTheCall);
        }
        Verdict verdict = decideWith(pending, RuleSet.of(origin, Side.ALLOW, entries));
        if (verdict.kind() != Verdict.Kind.ALLOW) {
            return Optional.of(
                    verdict.kind() == Verdict.Kind.ASK
                            ? "That would not cover this call. " + verdict.reason()
                            : verdict.reason());
        }
        // Nothing rides along: each entry has to play a part, even if other grants would do without it.
        List<Entry> used = verdict.rules().stream().map(Rule::entry).toList();
        return entries.stream()
                .filter(entry -> !used.contains(entry) && !worksAlone.test(entry))
                .findFirst()
                .map(Offers::missesTheCall);
    }

    private Verdict decideWith(Pending pending, RuleSet proposed) {
        List<RuleSet> layers = new ArrayList<>(List.of(proposed));
        layers.addAll(stored.computeIfAbsent(pending.conversation(), conversation -> rules.of(conversation, null)));
        layers.add(pending.turn() == null ? RuleSet.EMPTY : pending.turn().rules());
        layers.addAll(elsewhere.computeIfAbsent(pending, _ -> rules.elsewhere(examine(pending))));
        return decide(pending, layers);
    }

    private Verdict decide(Pending pending, List<RuleSet> layers) {
        return Rules.limited(examine(pending).decide(layers), pending);
    }

    private Examination examine(Pending pending) {
        return examined.computeIfAbsent(pending, _ -> rules.policy().examine(pending.subject()));
    }

    private static String missesTheCall(Entry entry) {
        return "“" + Visible.shorten(EntryText.subject(entry), 80) + "” does not match this call.";
    }

    private static boolean takesEffect(Verdict verdict, Side side) {
        return verdict.kind() == (side == Side.ALLOW ? Verdict.Kind.ALLOW : Verdict.Kind.DENY);
    }
}

package countersign.ui.queue.card;

import static java.util.Objects.requireNonNullElse;

import countersign.advice.Proposals;
import countersign.gate.Answer;
import countersign.gate.Choice;
import countersign.grant.Entry;
import countersign.grant.Side;
import countersign.policy.Entries;
import countersign.text.BadInput;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A card with the person's choices on it. The one place that turns them into answers, for showing and for sending.
 *
 * @param patterns the Similar proposals as typed
 * @param refusePrefix whether Deny always stores the wider form
 * @param everywhere whether Always and Deny always hold in every project
 * @param command what to run instead; null when it was not changed
 */
record Draft(
        Card card,
        Width width,
        List<String> patterns,
        boolean refusePrefix,
        boolean everywhere,
        String reason,
        @Nullable String command) {
    /** The part of a proposal that can be edited. */
    static String patternOf(Entry entry) {
        return requireNonNullElse(entry.host(), requireNonNullElse(entry.path(), entry.pattern()));
    }

    Draft at(Width other) {
        return new Draft(card, other, patterns, refusePrefix, everywhere, reason, command);
    }

    /** What the choice would store for the call at this index. Throws {@link BadInput} for a pattern that is none. */
    List<Entry> entries(Choice choice, int call) {
        // An effect that is fit to allow, such as all reading, is far too much to refuse.
        boolean typed = card.similar().entries().stream()
                .allMatch(entry -> entry.type() != Entry.Type.EFFECT && entry.type() != Entry.Type.PATH);
        if (choice == Choice.DENY_ALWAYS && (refusePrefix || (width == Width.SIMILAR && !typed))) {
            return card.widerRefusal().isEmpty() ? card.refusals().get(call) : card.widerRefusal();
        }
        return switch (width) {
            case EXACT ->
                choice == Choice.DENY_ALWAYS
                        ? card.refusals().get(call)
                        : List.of(card.exact().get(call));
            case SIMILAR ->
                IntStream.range(0, card.similar().entries().size())
                        .mapToObj(this::similar)
                        .distinct()
                        .toList();
            case TOOL -> List.of(Proposals.wholeTool(card.first().subject()));
        };
    }

    Answer answer(Choice choice, int call) {
        JsonNode edited = command == null || choice.side() != Side.ALLOW
                ? null
                : ((ObjectNode) card.first().call().input()).deepCopy().put("command", command);
        return new Answer(
                choice, choice.keptIn() == null ? List.of() : entries(choice, call), reason, edited, everywhere);
    }

    /** Whether what would be kept lets the agent do whatever it likes. */
    boolean runsAnything() {
        try {
            return entries(Choice.SESSION, 0).stream().anyMatch(Proposals::runsAnything);
        } catch (BadInput e) {
            return false;
        }
    }

    private Entry similar(int index) {
        Entry proposed = card.similar().entries().get(index);
        String typed = patterns.get(index).strip();
        Entry entry = proposed.type() == Entry.Type.EFFECT
                ? Entry.ofEffect(
                        proposed.effect(),
                        proposed.path() == null ? null : typed,
                        proposed.host() == null ? null : typed)
                : proposed.host() == null
                        ? Entry.of(proposed.type(), proposed.matcher(), typed)
                        : Entry.toolOf(card.first().call(), typed);
        Entries.checkStorable(entry, Side.ALLOW);
        return entry;
    }
}

package countersign.gate;

import countersign.call.Outcome;
import countersign.grant.Entry;
import countersign.policy.Origin;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * What the person said to one call.
 *
 * @param entries what to keep, exactly as the card showed it; ignored by a choice that keeps nothing
 * @param reason for the agent, with a denial; may be empty
 * @param editedInput what to run instead, with {@link Choice#ONCE}
 * @param everywhere whether what is kept for good holds in every project
 */
public record Answer(
        Choice choice,
        List<Entry> entries,
        String reason,
        @Nullable JsonNode editedInput,
        boolean everywhere) {
    public Answer(Choice choice, List<Entry> entries, String reason, @Nullable JsonNode editedInput) {
        this(choice, entries, reason, editedInput, false);
    }

    public static Answer of(Choice choice, Entry... entries) {
        return new Answer(choice, List.of(entries), "", null);
    }

    /** Where the answer is kept; null when it ends with the call. */
    public @Nullable Origin keptIn() {
        return choice.keptIn(everywhere);
    }

    public Outcome outcome() {
        String said = reason.isBlank() ? "" : " Their reason: " + reason.strip();
        return switch (choice) {
            case ONCE, TURN, SESSION, ALWAYS ->
                new Outcome(
                        Outcome.Decision.ALLOW,
                        Outcome.By.HUMAN,
                        editedInput == null
                                ? "The user allowed this call."
                                : "The user edited this call and allowed it.",
                        editedInput);
            case DENY -> new Outcome(Outcome.Decision.DENY, Outcome.By.HUMAN, "The user refused this call." + said);
            case DENY_ALWAYS ->
                new Outcome(
                        Outcome.Decision.DENY,
                        Outcome.By.HUMAN,
                        "The user refused this call, now and in future." + said);
            case HAND_BACK ->
                new Outcome(
                        Outcome.Decision.HAND_BACK,
                        Outcome.By.HUMAN,
                        "The user will answer in the agent's own prompt.");
        };
    }
}

package countersign.policy;

import countersign.call.Outcome;
import java.util.Comparator;
import java.util.List;

/**
 * What the rules say of a call.
 *
 * @param rules the rules that decided it: several when each part of a command has its own
 * @param reason one sentence that names them
 */
public record Verdict(Kind kind, List<Rule> rules, String reason) {
    public enum Kind {
        ALLOW,
        DENY,
        /** A person must see it, even if the agent would run it unasked. */
        ESCALATE,
        /** Nothing covers it. */
        ASK
    }

    /** Whether it ends the call without the person. */
    public boolean isFinal() {
        return kind == Kind.ALLOW || kind == Kind.DENY;
    }

    /** How a final verdict ends its call. */
    public Outcome outcome() {
        // Of several rules, the shortest-lived says best how long the call will go on being decided this way.
        Origin origin =
                rules.stream().map(Rule::origin).max(Comparator.naturalOrder()).orElse(Origin.CONFIG);
        return new Outcome(
                kind == Kind.ALLOW ? Outcome.Decision.ALLOW : Outcome.Decision.DENY,
                Outcome.By.valueOf(origin.name()),
                reason);
    }
}

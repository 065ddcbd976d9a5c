package countersign.policy;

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
}

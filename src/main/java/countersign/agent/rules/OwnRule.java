package countersign.agent.rules;

import countersign.grant.Entry;
import countersign.grant.Side;
import countersign.text.Secrets;
import java.util.List;

/**
 * One of an agent's own rules, and what it becomes. Its texts are masked.
 *
 * @param reason the rule's justification; empty if it has none
 * @param priority an allow outranks the refusals below its priority. The same for all, unless the agent has priorities.
 */
public record OwnRule(String text, RuleFile file, Side side, RuleMeaning meaning, String reason, int priority) {
    private static final int MAX_TEXT = 2000;

    public OwnRule {
        text = Secrets.maskedStart(text, MAX_TEXT);
        reason = Secrets.maskedStart(reason, MAX_TEXT);
    }

    public OwnRule(String text, RuleFile file, Side side, RuleMeaning meaning) {
        this(text, file, side, meaning, "", 0);
    }

    public OwnRule with(RuleMeaning other) {
        return other.equals(meaning) ? this : new OwnRule(text, file, side, other, reason, priority);
    }

    public List<Entry> entries() {
        return meaning.isSkipped() ? List.of() : meaning.about();
    }
}

package countersign.history.recording;

import countersign.call.Outcome;
import countersign.call.Outcome.By;
import countersign.call.Outcome.Decision;
import org.jspecify.annotations.Nullable;

/** What a transcript tells of how a call ended. */
public enum PastEnding {
    UNTOLD(Decision.PASS, By.UNKNOWN, null, "The transcript does not say what came of it."),
    RAN(Decision.PASS, By.UNKNOWN, true, "The transcript does not say whether you were asked."),
    INVALID(Decision.PASS, By.UNKNOWN, false, "The agent found the call invalid."),
    APPROVED_BY_PERSON(Decision.PASS, By.TERMINAL, true, "Approved in the agent's own prompt."),
    ALLOWED_BY_AGENT(Decision.PASS, By.AGENT, true, "Allowed by the agent's own rules or mode."),
    REFUSED_BY_PERSON(Decision.DENY, By.TERMINAL, false, Outcome.REFUSED_IN_TERMINAL.reason()),
    REFUSED_BY_AGENT(Decision.DENY, By.AGENT, false, "Refused by the agent's own rules, mode or hooks.");

    final Decision decision;
    final By by;
    final @Nullable Boolean ran;
    final String reason;

    PastEnding(Decision decision, By by, @Nullable Boolean ran, String reason) {
        this.decision = decision;
        this.by = by;
        this.ran = ran;
        this.reason = reason;
    }

    public boolean isRefusal() {
        return decision == Decision.DENY;
    }
}

package countersign.call;

import java.util.Locale;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * How a call ended.
 *
 * @param reason a sentence for the agent and the record
 * @param editedInput the input to run instead, when the person changed it
 */
public record Outcome(
        Decision decision, By by, String reason, @Nullable JsonNode editedInput) {
    public static final Outcome IN_TERMINAL =
            new Outcome(Decision.PASS, By.TERMINAL, "Answered in the agent's own prompt.");
    public static final Outcome REFUSED_IN_TERMINAL =
            new Outcome(Decision.DENY, By.TERMINAL, "Refused in the agent's own prompt.");
    public static final Outcome LEFT_TO_AGENT = new Outcome(Decision.PASS, By.AGENT, "Left to the agent's own rules.");
    public static final Outcome EXPIRED = new Outcome(
            Decision.DENY,
            By.EXPIRED,
            "The request expired before the user answered. It was not run; you may ask again.");

    public Outcome(Decision decision, By by, String reason) {
        this(decision, by, reason, null);
    }

    public enum Decision {
        ALLOW,
        DENY,
        /** No opinion: the agent goes by its own rules. */
        PASS,
        /** The agent is to ask in its own prompt. */
        HAND_BACK;

        public String key() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public enum By {
        HUMAN,
        TURN,
        CONVERSATION,
        PROJECT,
        /** The lists that hold in every project. */
        USER,
        CONFIG,
        /** Nobody answered in time. */
        EXPIRED,
        /** The console closed before anybody answered. */
        CLOSED,
        /** The agent's own rules. */
        AGENT,
        /** The person, in the agent's own prompt. */
        TERMINAL,
        /** The caller went away or was interrupted. */
        WITHDRAWN,
        /** The call was imported, and its transcript does not say whether the person was asked. */
        UNKNOWN;

        public String key() {
            return name().toLowerCase(Locale.ROOT);
        }
    }
}

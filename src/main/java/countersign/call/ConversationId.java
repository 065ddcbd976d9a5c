package countersign.call;

import static java.nio.charset.StandardCharsets.UTF_8;

import countersign.text.BadInput;
import countersign.text.Visible;

/** A conversation as its agent names it. */
public record ConversationId(String agent, String session) {
    private static final int MAX_LENGTH = 512;

    public ConversationId {
        check("agent", agent);
        check("conversation", session);
    }

    /** The agent's name for people. */
    public String agentName() {
        return agentName(agent);
    }

    public static String agentName(String agent) {
        return KnownAgents.all().stream()
                .filter(known -> known.name().equals(agent))
                .map(Agent::title)
                .findFirst()
                .orElseGet(() -> Visible.line(agent, 40));
    }

    /** Two ids that the database would store alike must not pass for one another. */
    public static boolean isValid(String id) {
        return !id.isEmpty()
                && id.length() <= MAX_LENGTH
                && id.indexOf(0) < 0
                && UTF_8.newEncoder().canEncode(id);
    }

    private static void check(String what, String id) {
        if (!isValid(id)) {
            throw new BadInput("the " + what + " id must be 1 to " + MAX_LENGTH + " well-formed characters");
        }
    }
}

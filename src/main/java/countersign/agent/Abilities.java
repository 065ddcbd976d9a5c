package countersign.agent;

import java.util.List;

/** What an agent can and cannot do once it is connected, in words for the person. */
public record Abilities(List<String> can, List<String> cannot) {
    public static final String TAKES_ANSWERS = "Take your answer, or a grant, in place of its own prompt";
    public static final String OBEYS_REFUSALS = "Obey your refusals, even while the console is closed";
}

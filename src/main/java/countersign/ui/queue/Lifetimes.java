package countersign.ui.queue;

import countersign.gate.Choice;
import countersign.gate.Pending;
import countersign.grant.Side;
import countersign.project.ProjectLists;
import countersign.text.Visible;
import java.time.Duration;

/** Where an answer is kept and for how long, in words. */
final class Lifetimes {
    private Lifetimes() {}

    static String of(Choice choice, Pending pending, boolean durable) {
        ProjectLists project = pending.conversation().project();
        return switch (choice) {
            case ONCE -> "Once stores nothing: it allows this call alone.";
            case TURN -> "This turn keeps it in memory, until the conversation's next turn or its end.";
            case SESSION ->
                durable
                        ? "Session keeps it with this conversation, also after a resume or a restart, until you revoke it."
                        : "Session keeps it with this conversation until the console closes, because no history is kept.";
            case ALWAYS ->
                "Always keeps it in " + listOf(project, Side.ALLOW) + ", for every agent, until you revoke it.";
            case DENY -> "Deny stores nothing: it refuses this call alone.";
            case DENY_ALWAYS ->
                "Deny always keeps it in " + listOf(project, Side.DENY) + ", for every agent, until you lift it.";
            case HAND_BACK -> "The agent asks in its own prompt, and nothing is stored.";
        };
    }

    static String timeLeft(Duration left) {
        long seconds = Math.max(0, left.toSeconds());
        if (seconds >= 3600) {
            return seconds / 3600 + " h left";
        }
        return seconds >= 60 ? seconds / 60 + " min left" : seconds + " s left";
    }

    private static String listOf(ProjectLists project, Side side) {
        return Visible.line(project.name() + "/" + project.root().relativize(project.file(side)), 120);
    }
}

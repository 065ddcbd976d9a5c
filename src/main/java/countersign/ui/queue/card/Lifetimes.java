package countersign.ui.queue.card;

import countersign.gate.Choice;
import countersign.gate.Pending;
import countersign.gate.Request;
import countersign.grant.Entry;
import countersign.grant.EntryText;
import countersign.grant.Side;
import countersign.project.lists.ProjectLists;
import countersign.text.Visible;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;

/** Where an answer is kept and for how long, in words. */
final class Lifetimes {
    private static final Duration SHORT = Duration.ofMinutes(5);

    private Lifetimes() {}

    static String of(Choice choice, Pending pending, boolean durable) {
        ProjectLists project = pending.conversation().project();
        return switch (choice) {
            case ONCE -> "Once stores nothing: it allows this call alone.";
            case TURN -> "This turn keeps it in memory, until the conversation's next turn or its end.";
            case SESSION -> session(pending.request(), durable);
            case ALWAYS ->
                "Always keeps it in " + list(project, Side.ALLOW) + ", for every agent, until you revoke it.";
            case DENY -> "Deny stores nothing: it refuses this call alone.";
            case DENY_ALWAYS -> "Kept in the project until you lift it.";
            case HAND_BACK -> "The agent asks in its own prompt, and nothing is stored.";
        };
    }

    static String inEveryProject(Side side) {
        return side == Side.ALLOW
                ? "Always keeps it for every project and every agent, until you revoke it."
                : "Kept for every project until you lift it.";
    }

    /** What Session covers, in the few words that its button holds. */
    static String ofSession(List<Pending> calls) {
        return calls.stream().anyMatch(call -> call.request().has(Request.Trait.SHARED))
                ? "this connection"
                : "this conversation";
    }

    /** What a refusal will and will not catch. */
    static String reach(Entry refusal, boolean shell) {
        return switch (refusal.type()) {
            case SHELL ->
                refusal.matcher() == Entry.Match.PREFIX
                        ? "It catches any further arguments and any spelling of its options, also inside chains and wrappers; not a script file."
                        : "It catches this command, also inside chains and wrappers; not the same with other arguments.";
            case CALL ->
                shell
                        ? "It catches this whole command line only; not its parts, nor any change to it."
                        : "It catches this input only; not one that differs in any way.";
            case PATH -> "It catches every tool and command that is seen to write in that folder.";
            case EFFECT -> EntryText.meaning(refusal, Side.DENY);
            case TOOL, MCP_TOOL ->
                refusal.host() == null
                        ? "It catches every call of this tool; not other tools that do the same."
                        : "It catches this tool on that host; not its subdomains, nor other tools.";
        };
    }

    /** A caller that may give up at any moment gets no early countdown, which would promise time that is not there. */
    static String clock(List<Pending> calls, Instant now) {
        Instant first = calls.stream()
                .map(Pending::arrived)
                .min(Comparator.naturalOrder())
                .orElseThrow();
        String waited = "waited " + span(Duration.between(first, now));
        if (!isUrgent(calls, now)
                && calls.stream().anyMatch(call -> call.request().has(Request.Trait.MAY_GIVE_UP))) {
            return waited + " · caller may give up";
        }
        Duration left = left(calls, now);
        return left.compareTo(SHORT) < 0 ? waited + " · " + span(left) + " left" : waited;
    }

    static boolean isUrgent(List<Pending> calls, Instant now) {
        return left(calls, now).toSeconds() < 60;
    }

    private static Duration left(List<Pending> calls, Instant now) {
        return Duration.between(
                now,
                calls.stream()
                        .map(Pending::deadline)
                        .min(Comparator.naturalOrder())
                        .orElseThrow());
    }

    private static String span(Duration time) {
        long seconds = Math.max(0, time.toSeconds());
        if (seconds >= 3600) {
            return seconds / 3600 + " h";
        }
        return seconds >= 60 ? seconds / 60 + " min" : seconds + " s";
    }

    private static String session(Request request, boolean durable) {
        String keeps = request.has(Request.Trait.SHARED)
                ? "Session keeps it for every chat that shares this connection"
                : "Session keeps it with this conversation";
        if (request.has(Request.Trait.NO_RESUME)) {
            return keeps + ", until that ends" + (durable ? " or you revoke it." : " or the console closes.");
        }
        return keeps
                + (durable
                        ? ", also after a resume or a restart, until you revoke it."
                        : " until the console closes, because no history is kept.");
    }

    static String list(ProjectLists project, Side side) {
        return Visible.line(project.name() + "/" + project.root().relativize(project.file(side)), 120);
    }
}

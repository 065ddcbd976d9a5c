package countersign.agent.health;

import countersign.agent.HookAgent;
import countersign.agent.install.ConnectPlan;
import countersign.agent.install.Installation;
import countersign.agent.known.Agents;
import countersign.call.ConversationId;
import countersign.project.Home;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * What a person needs to know about an agent.
 *
 * @param reviewable whether "Review everything" works with it
 * @param nextStep what is left to do once its settings have changed
 */
public record Profile(
        String name, List<String> can, List<String> cannot, boolean reviewable, String nextStep, Obstacles obstacles) {
    /** Looks for the agent's own settings that keep an installed hook from running. */
    public interface Obstacles {
        List<Problem> find(Home home, List<Installation.Hook> hooks, List<Path> folders);
    }

    private static final String ANSWERS = "Take your answer, or a grant, in place of its own prompt";
    private static final String REFUSES = "Obey your refusals, even while the console is closed";

    private static final List<Profile> KNOWN = List.of(
            new Profile(
                    "claude",
                    List.of(ANSWERS, REFUSES),
                    List.of("Ask about calls that its own rules or auto mode allow, unless you review everything"),
                    true,
                    "Restart Claude Code if it is running.",
                    ClaudeObstacles::find),
            new Profile(
                    "codex",
                    List.of(ANSWERS, REFUSES),
                    List.of(
                            "Ask about commands that stay in its sandbox, unless a rule of yours escalates them",
                            "Show text that it types into a command that is already running"),
                    false,
                    "Restart Codex if it is running.",
                    CodexObstacles::find),
            new Profile(
                    "gemini",
                    List.of(
                            REFUSES,
                            "Wait for you on calls that a rule escalates, or on all that change something if you review everything"),
                    List.of(
                            "Take an approval from here: its own prompt still follows",
                            "Run hooks in a folder that it does not trust, or in ACP mode"),
                    true,
                    "Restart Gemini CLI if it is running. It runs hooks only in folders that it trusts.",
                    GeminiObstacles::find));

    /** One for each agent that has a hook. */
    public static List<Profile> all() {
        return Agents.ALL.stream().map(Profile::of).toList();
    }

    public static Profile of(HookAgent agent) {
        return KNOWN.stream()
                .filter(profile -> profile.name.equals(agent.name()))
                .findFirst()
                .orElseThrow();
    }

    public HookAgent agent() {
        return Agents.named(name);
    }

    public String title() {
        return ConversationId.agentName(name);
    }

    /** What to tell the person once the plan is applied, a sentence or two at a time. */
    public List<String> report(ConnectPlan plan) {
        List<String> lines = new ArrayList<>();
        Path file = plan.settings().file();
        if (!plan.connects()) {
            lines.add(
                    plan.isNeeded()
                            ? "Disconnected " + title() + ": " + file
                                    + " has no hooks of Countersign's now. Your grants are kept."
                            : title() + " is not connected.");
        } else if (plan.settings().isNeeded()) {
            lines.add("Connected " + title() + ": its hooks are in " + file + ".");
            lines.add(nextStep);
        } else {
            lines.add(
                    plan.isNeeded()
                            ? "Renewed the hook script of " + title() + ", "
                                    + plan.script().file() + "."
                            : title() + " is already connected: its hooks are in " + file + ".");
        }
        plan.backup().ifPresent(backup -> lines.add("The file as it was is kept as " + backup + "."));
        return lines;
    }
}

package countersign.agent.health;

import countersign.agent.HookAgent;
import countersign.agent.Problem;
import countersign.agent.health.Diagnosis.State;
import countersign.agent.install.ConnectPlan;
import countersign.agent.install.Installation;
import countersign.agent.known.Agents;
import countersign.grant.StoreFailure;
import countersign.history.conversations.ConversationFilter;
import countersign.history.conversations.ConversationQueries;
import countersign.history.conversations.ConversationSummary;
import countersign.history.db.Database;
import countersign.project.Home;
import countersign.text.BadInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Examines the agents' files and the history. It writes nothing.
 *
 * @param history null if there is none
 */
public record Doctor(Home home, @Nullable Database history) {
    private static final int RECENT_CONVERSATIONS = 50;

    /** Whether no agent has ever been connected or heard from, as far as can be told. */
    public boolean isFirstRun() {
        try {
            // The quickest sign comes first, since the window waits for this.
            return Agents.ALL.stream().noneMatch(agent -> Installation.hasScript(agent, home))
                    && recent(null, 1).isEmpty()
                    && Agents.ALL.stream()
                            .noneMatch(
                                    agent -> examine(agent, List.of()).state().hasHook());
        } catch (StoreFailure _) {
            return false;
        }
    }

    /** The projects in which the agent has worked lately. */
    public List<Path> recentProjects(HookAgent agent) {
        return recent(agent.name(), RECENT_CONVERSATIONS).stream()
                .map(ConversationSummary::project)
                .distinct()
                .toList();
    }

    /** {@code folders} are those whose own settings are looked at too. */
    public Diagnosis examine(HookAgent agent, List<Path> folders) {
        List<Problem> problems = new ArrayList<>();
        State state;
        try {
            Installation found = Installation.of(agent, home);
            state = stateOf(agent, found, problems);
            if (!found.hooks().isEmpty()) {
                ConnectPlan.whyImpossible()
                        .ifPresent(cause -> problems.add(
                                new Problem(cause, "Remove the hook: countersign disconnect " + agent.name())));
                problems.addAll(agent.obstacles(home, found.hooks(), folders));
                if (new ProgramFinder(home).onPath("curl").isEmpty()) {
                    problems.add(new Problem(
                            "The hook reaches the console with curl, which is not on the PATH.", "Install curl."));
                }
            }
        } catch (IOException | BadInput e) {
            state = State.UNREADABLE;
            problems.add(Problem.unreadable(agent.settingsFile(home), e));
        }
        return new Diagnosis(
                agent,
                new ProgramFinder(home).anywhere(agent.name()),
                state,
                problems.stream().distinct().toList(),
                recent(agent.name(), 1).stream().findFirst().map(ConversationSummary::activeAt));
    }

    private State stateOf(HookAgent agent, Installation found, List<Problem> problems) {
        if (found.hooks().isEmpty() && !found.expected()) {
            return State.NOT_CONNECTED;
        }
        Path file = agent.settingsFile(home);
        String remedy = "Connect again: countersign connect " + agent.name();
        if (!found.missing().isEmpty()) {
            problems.add(new Problem(file + " has no hook for " + String.join(", ", found.missing()) + ".", remedy));
            return State.PARTLY_CONNECTED;
        }
        Optional<String> stale = staleness(agent, found, file);
        stale.ifPresent(cause -> problems.add(new Problem(cause, remedy)));
        return stale.isPresent() ? State.STALE : State.CONNECTED;
    }

    private Optional<String> staleness(HookAgent agent, Installation found, Path file) {
        if (found.elsewhere()) {
            return Optional.of(
                    "The hooks in " + file + " lead to another Countersign home than " + home.folder() + ".");
        }
        if (!found.hasScript()) {
            return Optional.of("The hook script " + found.script() + " is missing, so the hooks do nothing.");
        }
        List<String> unheard = agent.boardEvents().stream()
                .filter(event ->
                        found.hooks().stream().noneMatch(hook -> hook.event().equals(event)))
                .toList();
        if (!unheard.isEmpty()) {
            return Optional.of(file + " has no hook for " + String.join(", ", unheard)
                    + ". Calls are still decided, but the board may show the agent working after it has stopped.");
        }
        if (!found.entriesCurrent()) {
            return Optional.of("The hooks in " + file + " were edited, or written by another version.");
        }
        if (found.launcher().isEmpty()) {
            return Optional.of("The hook script " + found.script() + " was edited, or written by another version.");
        }
        return Optional.of(found.launcher().getLast())
                .filter(program -> !exists(program))
                .map(program -> "While the console is closed the hook checks your refusals with " + program
                        + ", which cannot be found.");
    }

    private boolean exists(String program) {
        return Path.of(program).isAbsolute()
                ? Files.isRegularFile(Path.of(program))
                : new ProgramFinder(home).onPath(program).isPresent();
    }

    private List<ConversationSummary> recent(@Nullable String agent, int limit) {
        return history == null
                ? List.of()
                : new ConversationQueries(history).page(new ConversationFilter("", agent, null, false), null, limit);
    }
}

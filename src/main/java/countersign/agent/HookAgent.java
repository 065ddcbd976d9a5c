package countersign.agent;

import countersign.agent.install.ScriptUsers;
import countersign.agent.past.Transcripts;
import countersign.agent.rules.RuleReader;
import countersign.call.Agent;
import countersign.call.Outcome;
import countersign.gate.Request;
import countersign.project.Home;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** An agent that hands its events to a command, and reads a decision from what the command prints. */
public interface HookAgent extends Agent {
    /** The time-out installed for a hook that may wait for the person. */
    Duration HOOK_TIMEOUT = Duration.ofDays(1);

    /** How long a call waits. Less than the hook may, because an agent can take a timed-out hook for consent. */
    Duration CALL_TIMEOUT = HOOK_TIMEOUT.minusMinutes(1);

    /** Throws {@link BadInput} if the payload lacks something that its event needs. */
    HookEvent read(JsonNode payload);

    /** What the hook prints. */
    JsonNode reply(Request.Stage stage, Outcome outcome);

    /** The agent's name for the event at each stage at which it asks. */
    Map<Request.Stage, String> callEvents();

    /** The other events to install a hook for. */
    List<String> newsEvents();

    /** Those of {@link #newsEvents} that tell what became of a call. They come with every call, so the agent must not wait for them. */
    List<String> followUpEvents();

    /** The entry, changed so that the agent does not wait even for the command to start, if it has a way to. */
    default ObjectNode inBackground(ObjectNode handler) {
        return handler;
    }

    /** The user's file that holds the hooks. */
    Path settingsFile(Home home);

    /**
     * The entry in that file which runs a command.
     *
     * @param blocking whether a failure of the command must stop the call
     */
    ObjectNode handler(String command, Duration timeout, boolean blocking);

    Abilities abilities();

    /** Its record of past conversations, if it keeps one that can be imported. Touches no file. */
    default Optional<Transcripts> transcripts(Home home) {
        return Optional.empty();
    }

    /** What is left for the person to do once its settings have changed. */
    default String afterConnecting() {
        return "Restart " + title() + " if it is running.";
    }

    /** The agent's own settings, the user's and those in these folders, that keep the installed hooks from running. */
    List<Problem> obstacles(Home home, List<InstalledHook> hooks, List<Path> folders);

    /** What reads its own permission rules, if they can be imported. */
    default Optional<RuleReader> ruleReader() {
        return Optional.empty();
    }

    /** Whether its settings file may hold comments. */
    default boolean allowsComments() {
        return false;
    }

    /** The longest time-out that the agent takes for this event without a warning, if it has a limit. */
    default Optional<Duration> timeoutLimit(String event) {
        return Optional.empty();
    }

    /** The text at the end of the agent's transcript when it was interrupted, if it gives a waiting hook no other sign. */
    default Optional<String> interruptionMark() {
        return Optional.empty();
    }

    /** The stage of an event that asks about a call; empty for any other. */
    default Optional<Request.Stage> stageOf(String event) {
        return callEvents().entrySet().stream()
                .filter(entry -> entry.getValue().equals(event))
                .map(Map.Entry::getKey)
                .findFirst();
    }

    @Override
    default List<Path> connectedTo(Path data) {
        return ScriptUsers.settingsFiles(name(), data);
    }
}

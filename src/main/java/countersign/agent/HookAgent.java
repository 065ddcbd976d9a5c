package countersign.agent;

import countersign.agent.install.ScriptUsers;
import countersign.agent.past.Transcripts;
import countersign.agent.rules.RuleReader;
import countersign.call.Agent;
import countersign.call.ConversationId;
import countersign.call.Outcome;
import countersign.gate.Request;
import countersign.project.Home;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/**
 * An agent that hands its events to a command, and reads a decision from what the command prints. Each is an
 * {@link EntryAgent} or an {@link OwnFileAgent}.
 */
public interface HookAgent extends Agent {
    /** The time-out installed for a hook that may wait for the person. */
    Duration HOOK_TIMEOUT = Duration.ofDays(1);

    /** How long a call waits. Less than the hook may, because an agent can take a timed-out hook for consent. */
    Duration CALL_TIMEOUT = HOOK_TIMEOUT.minusMinutes(1);

    /** Throws {@link BadInput} if the payload lacks something that its event needs. */
    HookEvent read(JsonNode payload);

    /** The conversation that a piece of news is about, which then lives as long as the process that sent it. */
    default Optional<ConversationId> conversationIn(JsonNode payload) {
        return Optional.of(payload.path("session_id").stringValue(""))
                .filter(ConversationId::isValid)
                .map(session -> new ConversationId(name(), session));
    }

    /** What the hook prints. */
    JsonNode reply(Request.Stage stage, Outcome outcome);

    /** The agent's name for the event at each stage at which it asks. */
    Map<Request.Stage, String> callEvents();

    /** The other events to install a hook for. */
    List<String> newsEvents();

    /** Those of {@link #newsEvents} that tell what became of a call. They come with every call, so the agent must not wait for them. */
    List<String> followUpEvents();

    /** Those of {@link #newsEvents} that only the board needs. An earlier version did not install them. */
    default List<String> boardEvents() {
        return List.of();
    }

    /** The user's file that holds the hooks. */
    Path settingsFile(Home home);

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

    /** The text at the end of the agent's transcript when it was interrupted, if it gives a waiting hook no other sign. */
    default Optional<String> interruptionMark() {
        return Optional.empty();
    }

    /** The shell commands with which the hook script copies a payload, adding what only the hook can see. They have a subshell to themselves. */
    default String payloadReader() {
        return "exec cat";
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

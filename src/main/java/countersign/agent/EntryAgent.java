package countersign.agent;

import java.time.Duration;
import java.util.Optional;
import tools.jackson.databind.node.ObjectNode;

/** An agent whose hooks are entries in a JSON file that also holds the user's own settings. */
public interface EntryAgent extends HookAgent {
    /**
     * The entry that runs a command.
     *
     * @param blocking whether a failure of the command must stop the call
     */
    ObjectNode handler(String command, Duration timeout, boolean blocking);

    /** The entry, changed so that the agent does not wait even for the command to start, if it has a way to. */
    default ObjectNode inBackground(ObjectNode handler) {
        return handler;
    }

    /** Whether its settings file may hold comments. */
    default boolean allowsComments() {
        return false;
    }

    /** The longest time-out that the agent takes for this event without a warning, if it has a limit. */
    default Optional<Duration> timeoutLimit(String event) {
        return Optional.empty();
    }
}

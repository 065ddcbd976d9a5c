package countersign.agent.health;

import countersign.agent.HookAgent;
import countersign.agent.Problem;
import countersign.text.Words;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * How things stand with one agent.
 *
 * @param program where it is installed, if that was found
 */
public record Diagnosis(
        HookAgent agent, Optional<Path> program, State state, List<Problem> problems, Optional<Instant> lastHeard) {
    public enum State {
        NOT_CONNECTED,
        /** Its settings cannot be read, so nothing can be told or changed. */
        UNREADABLE,
        PARTLY_CONNECTED,
        STALE,
        CONNECTED;

        /** Whether there is something for disconnecting to remove. */
        public boolean hasHook() {
            return this != NOT_CONNECTED && this != UNREADABLE;
        }
    }

    /** The state in a few words. */
    public String summary() {
        return switch (state) {
            case NOT_CONNECTED -> program.isPresent() ? "Installed, not connected" : "Not found";
            case UNREADABLE -> "Settings unreadable";
            case PARTLY_CONNECTED -> "Partly connected";
            case STALE -> "Connection out of date";
            case CONNECTED -> problems.isEmpty() ? "Connected" : "Connected, needs attention";
        };
    }

    public String whereabouts() {
        return program.map(path -> "Installed at " + path)
                .orElse("No " + agent.name() + " program on the PATH or in the usual folders");
    }

    public String heard(Instant now) {
        return lastHeard.map(then -> "Last heard from " + Words.ago(then, now)).orElse("Not heard from yet");
    }
}

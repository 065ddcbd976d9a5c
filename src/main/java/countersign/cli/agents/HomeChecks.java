package countersign.cli.agents;

import countersign.agent.Problem;
import countersign.project.Home;
import countersign.project.config.Config;
import countersign.server.SocketClient;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** What in the console's home would keep any agent's calls from being answered. It writes nothing. */
final class HomeChecks {
    private HomeChecks() {}

    static List<Problem> ofConfig(Home home) {
        return Config.file(home.config()).get().problems().stream()
                .map(what -> new Problem(what, "Correct that file."))
                .toList();
    }

    /** The limit differs between systems, so this asks the system. */
    static Optional<Problem> ofSocketPath(Home home) {
        try {
            new SocketClient(home.socket()).close();
        } catch (IOException e) {
            if (String.valueOf(e.getMessage()).contains("too long")) {
                return Optional.of(
                        new Problem(
                                "The path " + home.socket()
                                        + " is too long for a socket, so no console can start there.",
                                "Set COUNTERSIGN_HOME to a folder whose path is under 90 bytes, and connect your agents again."));
            }
        }
        return Optional.empty();
    }
}

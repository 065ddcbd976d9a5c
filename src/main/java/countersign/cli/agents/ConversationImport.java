package countersign.cli.agents;

import countersign.agent.HookAgent;
import countersign.agent.known.Agents;
import countersign.agent.past.ImportReport;
import countersign.agent.past.PastImport;
import countersign.agent.past.Transcripts;
import countersign.cli.Printer;
import countersign.cli.Terminal;
import countersign.history.db.Database;
import countersign.policy.Policy;
import countersign.project.Home;
import countersign.project.config.Config;
import countersign.server.SocketClient;
import countersign.text.BadInput;
import java.io.IOException;
import java.time.Instant;
import java.util.function.DoubleConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** {@code import AGENT --conversations}. It writes to the database itself, whether or not a console is running. */
final class ConversationImport {
    private ConversationImport() {}

    /** Returns the exit status, which is 1 if a transcript could not be read. */
    static int run(Terminal terminal, HookAgent agent, boolean json) throws IOException {
        Home home = terminal.home();
        Transcripts transcripts = agent.transcripts(home)
                .orElseThrow(() -> new BadInput(
                        "the conversations of " + agent.title() + " cannot be imported; those of these can: "
                                + Agents.ALL.stream()
                                        .filter(other -> other.transcripts(home).isPresent())
                                        .map(HookAgent::name)
                                        .collect(Collectors.joining(", "))));
        var history = Config.file(home.config()).get().history();
        if (!history.isKept(home)) {
            throw new BadInput("nothing was imported, because history.enabled in " + home.config()
                    + (history.enabled().isEmpty() ? " cannot be read" : " switches the history off"));
        }
        home.create();
        ImportReport report;
        try (Database database = Database.forImport(home.database())) {
            report = new PastImport(agent.name(), transcripts, database, new Policy(home.guarded(), home.environment()))
                    .run(new LogKeeper(home, database));
        }
        if (json) {
            new Printer(terminal)
                    .json(Stream.of(
                            report.toJson().put("keepDays", history.keepDays().orElse(null))));
        } else {
            report.sentences(history.keepDays()).forEach(terminal::say);
        }
        return report.problems().isEmpty() ? 0 : 1;
    }

    /** Does once a second what a running console would do for the write-ahead log. */
    private static final class LogKeeper implements DoubleConsumer {
        private final Home home;
        private final Database database;
        private Instant last = Instant.now();

        LogKeeper(Home home, Database database) {
            this.home = home;
            this.database = database;
        }

        @Override
        public void accept(double progress) {
            if (last.plusSeconds(1).isBefore(Instant.now())) {
                if (!SocketClient.isListening(home.socket())) {
                    database.foldLog();
                }
                last = Instant.now();
            }
        }
    }
}

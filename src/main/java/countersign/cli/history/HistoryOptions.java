package countersign.cli.history;

import countersign.cli.Terminal;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of every command that reads a history. */
final class HistoryOptions {
    @Option(
            names = "--history",
            paramLabel = "PATH",
            description = "A Gaunt Sloth store or a Countersign database. Default: the console's own.")
    private @Nullable Path path;

    @Option(names = "--json", description = "Print JSON Lines.")
    private boolean json;

    History open(Terminal terminal) {
        return History.open(path, terminal.home(), terminal::complain);
    }

    boolean json() {
        return json;
    }
}

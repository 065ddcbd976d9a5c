package countersign.cli.history;

import countersign.cli.Printer;
import countersign.cli.Terminal;
import countersign.history.calls.CallDetail;
import countersign.history.calls.CallExport;
import countersign.history.calls.RecordedCall;
import countersign.project.lists.ProjectLists;
import countersign.text.Visible;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "activity",
        description = "List the recorded calls, newest first, with what decided each and whether it ran.")
public final class ActivityCommand implements Runnable {
    private static final int MAX_TOOL = 40;
    private static final int MAX_GIST = 120;

    private final Terminal terminal;

    @Mixin
    private final HistoryOptions options = new HistoryOptions();

    public ActivityCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public void run() {
        try (History history = options.open(terminal)) {
            Stream<CallDetail> calls = history.calls();
            if (options.json()) {
                new Printer(terminal).json(calls.map(CallExport::line));
            } else {
                new Printer(terminal)
                        .table(
                                List.of("TIME", "AGENT", "PROJECT", "DECISION", "BY", "RAN", "TOOL", "CALL"),
                                calls.map(detail -> row(detail.call())),
                                "No calls.");
            }
        }
    }

    private static List<String> row(RecordedCall call) {
        return List.of(
                Printer.time(call.at()),
                call.conversation().agent(),
                ProjectLists.name(call.project()),
                call.decision().key(),
                call.by().key(),
                call.ran() == null ? "?" : call.hasRun() ? "yes" : "no",
                Visible.shorten(call.tool(), MAX_TOOL),
                Visible.shorten(call.gist(), MAX_GIST));
    }
}

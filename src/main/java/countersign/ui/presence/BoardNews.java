package countersign.ui.presence;

import countersign.gate.board.Board;
import countersign.gate.board.Doing;
import countersign.project.config.WindowSettings;
import countersign.text.Visible;
import countersign.text.Words;
import java.time.Instant;
import java.util.List;

/** Which rows of the board are worth a notification, and what it says. */
final class BoardNews {
    /** What finished before the console started is no news. */
    private final Instant started = Instant.now();

    /** An interruption is the person's own doing, so it is never told. */
    List<Board.Row> among(List<Board.Row> rows, WindowSettings settings) {
        return rows.stream()
                .filter(row -> row.doing().isInTerminal()
                        || (settings.notifyFinished()
                                && row.doing() == Doing.FINISHED
                                && row.since().isAfter(started)))
                .toList();
    }

    /** A new title or branch is no news. */
    static Object identity(Board.Row row) {
        return List.of(row.id(), row.doing(), row.since());
    }

    static Notification of(List<Board.Row> rows) {
        return Notification.listing(title(rows), rows, BoardNews::line);
    }

    private static String title(List<Board.Row> rows) {
        long waiting = rows.stream().filter(row -> row.doing().isInTerminal()).count();
        if (rows.size() == 1) {
            return Notification.masked(rows.getFirst().id().agentName(), 30)
                    + (waiting == 1 ? " waits in its terminal" : " has finished");
        }
        return Words.count(rows.size(), "agent") + (waiting == 0 ? " have finished" : " wait for you");
    }

    private static String line(Board.Row row) {
        return "%s in %s · %s: %s"
                .formatted(
                        Notification.masked(row.id().agentName(), 30),
                        Notification.masked(row.project(), 30),
                        row.doing().words(),
                        Visible.line(row.asks().isEmpty() ? row.title() : row.asks(), 100));
    }
}

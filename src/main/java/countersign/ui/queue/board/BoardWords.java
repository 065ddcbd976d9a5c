package countersign.ui.queue.board;

import countersign.gate.board.Board;
import countersign.gate.board.Doing;
import countersign.text.Words;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The board in words. */
public final class BoardWords {
    private BoardWords() {}

    /** "1 waits in its terminal · 2 working". It leaves out those that wait here, which their cards tell. */
    static String tally(List<Board.Row> rows) {
        long inTerminals = count(rows, Doing::isInTerminal);
        return Stream.of(
                        part(inTerminals, inTerminals == 1 ? "waits in its terminal" : "wait in their terminals"),
                        part(count(rows, Doing.WORKING::equals), "working"),
                        part(count(rows, doing -> !doing.isInTurn()), "idle"),
                        part(count(rows, Doing.SILENT::equals), "silent"))
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining(" · "));
    }

    /** The compact window's one line. */
    public static String line(int calls, List<Board.Row> rows) {
        String tally = tally(rows);
        if (calls == 0 && count(rows, Doing::isInTerminal) > 0) {
            return tally;
        }
        return (calls == 0 ? "Nothing is" : Words.count(calls, "call")) + " waiting"
                + (tally.isEmpty() ? "" : " · " + tally);
    }

    /** "for 5 min" of what goes on, and "5 min ago" of what is over. */
    public static String since(Board.Row row, Instant now) {
        long minutes = Duration.between(row.since(), now).toMinutes();
        if (minutes < 1 || row.doing() == Doing.FINISHED || row.doing() == Doing.INTERRUPTED) {
            return Words.ago(row.since(), now);
        }
        return "for " + (minutes < 60 ? "" : minutes / 60 + " h ") + minutes % 60 + " min";
    }

    static String who(Board.Row row) {
        return row.id().agentName() + " · " + row.project();
    }

    private static long count(List<Board.Row> rows, Predicate<Doing> which) {
        return rows.stream().map(Board.Row::doing).filter(which).count();
    }

    private static String part(long count, String words) {
        return count == 0 ? "" : count + " " + words;
    }
}

package countersign.cli;

import countersign.text.Json;
import countersign.text.Visible;
import java.io.PrintWriter;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Prints listings of any length without holding them in memory, and stops when nobody is reading any more. */
public final class Printer {
    /** How many rows decide the widths of the columns, and how many go between two looks at the reader. */
    private static final int BATCH = 1000;

    private static final int MAX_CELL = 2000;
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm", Locale.ROOT);

    private final PrintWriter out;

    public Printer(Terminal terminal) {
        this.out = terminal.out();
    }

    public void json(Stream<? extends JsonNode> lines) {
        print(lines.map(Json::compact).iterator());
    }

    /** Cells may hold an agent's text. Prints {@code none} in place of a table without rows. */
    public void table(List<String> heading, Stream<List<String>> rows, String none) {
        Iterator<List<String>> rest = rows.map(row ->
                        row.stream().map(cell -> Visible.line(cell, MAX_CELL)).toList())
                .iterator();
        if (!rest.hasNext()) {
            out.append(none).append('\n');
            return;
        }
        List<List<String>> first = new ArrayList<>(List.of(heading));
        while (first.size() <= BATCH && rest.hasNext()) {
            first.add(rest.next());
        }
        int[] widths = IntStream.range(0, heading.size())
                .map(column -> first.stream()
                        .mapToInt(row -> row.get(column).length())
                        .max()
                        .orElseThrow())
                .toArray();
        Stream<List<String>> later =
                Stream.generate(() -> rest).takeWhile(Iterator::hasNext).map(Iterator::next);
        print(Stream.concat(first.stream(), later)
                .map(row -> aligned(row, widths))
                .iterator());
    }

    public static String time(@Nullable Instant time) {
        return time == null ? "-" : TIME.format(time.atZone(ZoneId.systemDefault()));
    }

    private void print(Iterator<String> lines) {
        for (long count = 1; lines.hasNext() && !(count % BATCH == 0 && out.checkError()); count++) {
            out.append(lines.next()).append('\n');
        }
    }

    private static String aligned(List<String> row, int[] widths) {
        var line = new StringBuilder();
        for (int column = 0; column < row.size() - 1; column++) {
            String cell = row.get(column);
            line.append(cell).repeat(' ', Math.max(0, widths[column] - cell.length()) + 2);
        }
        return line.append(row.getLast()).toString();
    }
}

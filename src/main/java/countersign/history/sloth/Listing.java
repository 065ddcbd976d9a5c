package countersign.history.sloth;

import countersign.history.db.Sql;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One pass over the conversations by descending id. Each batch has its own connection, so a slow reader locks nothing. */
final class Listing {

    private static final int MAX_TITLE = 2000;

    record Row(
            Copy index,
            @Nullable String title,
            @Nullable String project,
            @Nullable String command,
            @Nullable Instant activeAt) {
        SlothConversation with(Copies copies) {
            return new SlothConversation(
                    index.id(),
                    index.key(),
                    title,
                    project,
                    command,
                    activeAt,
                    copies.merged(),
                    copies.problem(),
                    copies.warning());
        }
    }

    /** A conversation's first turn and the time of its last. */
    private record Span(long firstTurn, @Nullable String lastTime) {}

    private final StoreFiles files;

    private final long highest;
    private final int batch;
    private Map<Long, Span> spans = Map.of();
    private long spansFrom = Long.MAX_VALUE;

    Listing(StoreFiles files, long highest, int batch) {
        this.files = files;

        this.highest = highest;
        this.batch = batch;
    }

    Stream<Row> rows() {
        return Stream.iterate(
                        fetch(highest),
                        rows -> !rows.isEmpty(),
                        rows -> rows.size() < batch
                                ? List.of()
                                : fetch(rows.getLast().index().id() - 1))
                .flatMap(List::stream);
    }

    private List<Row> fetch(long from) {
        return files.read(tables -> {
            List<Row> rows = tables.sql()
                    .list(
                            "SELECT " + Copy.COLUMNS + ", project, command, started_ts FROM " + tables.conversations()
                                    + " WHERE id <= ? ORDER BY id DESC LIMIT ?",
                            row -> new Row(
                                    Copy.read(row),
                                    null,
                                    row.getString("project"),
                                    row.getString("command"),
                                    Tables.time(row.getString("started_ts"))),
                            from,
                            batch);
            if (!rows.isEmpty() && rows.getLast().index().id() < spansFrom) {
                // Without an index any range costs a pass over all turns, so the second pass serves all later batches.
                loadSpans(
                        tables,
                        from == highest || tables.indexTurns()
                                ? rows.getLast().index().id()
                                : Long.MIN_VALUE,
                        from);
            }
            String firstPrompt = "SELECT coalesce(substr(prompt, 1, " + MAX_TITLE + "), '') FROM " + tables.turns()
                    + " WHERE id = ?";
            return rows.stream()
                    .map(row -> withTurns(row, tables.sql(), firstPrompt))
                    .toList();
        });
    }

    private void loadSpans(Tables tables, long low, long high) {
        spans = tables
                .sql()
                .list(
                        "SELECT conversation_id, min(id), max(ts) FROM " + tables.turns()
                                + " WHERE conversation_id BETWEEN ? AND ? GROUP BY conversation_id",
                        row -> Map.entry(row.getLong(1), new Span(row.getLong(2), row.getString(3))),
                        low,
                        high)
                .stream()
                .collect(Collectors.toMap(span -> span.getKey(), span -> span.getValue(), (first, _) -> first));
        spansFrom = low;
    }

    private Row withTurns(Row row, Sql sql, String firstPrompt) {
        Span span = spans.get(row.index().id());
        if (span == null) {
            return row;
        }
        String title = sql.first(firstPrompt, turn -> turn.getString(1), span.firstTurn())
                .orElse(null);
        return new Row(row.index(), title, row.project(), row.command(), Tables.time(span.lastTime()));
    }
}

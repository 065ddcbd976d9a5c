package countersign.history.calls;

import countersign.call.ConversationId;
import countersign.history.db.Sql;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A filter as SQL, in which the table of calls is {@code c} and that of conversations {@code v}. */
final class CallSelection {
    /** Both are included. */
    private record Ids(long first, long last) {}

    private final Sql sql;
    private final String source;
    private final String id;
    private final Ids ids;

    /** The part of the filter that an index answers. */
    private final Conditions indexed = new Conditions();

    private final Conditions tested = new Conditions();

    CallSelection(Sql sql, CallFilter filter) {
        this.sql = sql;
        boolean byRule = filter.rule() != null;
        Slice slice = filter.slice();
        Slice.Danger danger = slice == null ? null : slice.danger();
        // CROSS JOIN fixes the order of the loops, so rows come sorted and the search stops at its limit.
        source = byRule
                ? "call_rules k CROSS JOIN calls c ON c.id = k.call"
                : danger != null ? "calls c INDEXED BY calls_dangerous" : "calls c";
        id = byRule ? "k.call" : "c.id";
        indexed.add("k.rule = ?", filter.rule());
        ids = slice == null ? new Ids(0, CallQueries.NEWEST - 1) : ids(sql, slice);
        if (slice != null) {
            (danger != null ? indexed : tested).add("c.decided_by IN " + slice.deciderKeys());
            tested.add(
                    "+c.at >= ? AND +c.at < ?",
                    slice.from().toEpochMilli(),
                    slice.until().toEpochMilli());
        }
        if (danger != null) {
            indexed.add("c.danger = '" + danger.key() + "'");
        }
        ConversationId conversation = filter.conversation();
        if (conversation != null) {
            (byRule ? tested : indexed)
                    .add(
                            "c.conversation = (SELECT id FROM conversations WHERE agent = ? AND session = ?)",
                            conversation.agent(),
                            conversation.session());
        }
        tested.add(
                "c.decision = ?",
                filter.decision() == null ? null : filter.decision().key());
        tested.add("c.decided_by = ?", filter.by() == null ? null : filter.by().key());
        tested.add("v.agent = ?", filter.agent());
        tested.add(
                "v.project = ?",
                filter.project() == null ? null : filter.project().toString());
        if (!filter.text().isEmpty()) {
            String pattern = "%" + filter.text().replaceAll("[%_\\\\]", "\\\\$0") + "%";
            tested.add("(c.gist LIKE ? ESCAPE '\\' OR c.tool LIKE ? ESCAPE '\\')", pattern, pattern);
        }
    }

    /** The highest id below {@code before} that could pass, or 0. */
    long candidateBelow(long before) {
        return sql.number(
                "SELECT %2$s FROM %s WHERE %2$s BETWEEN ? AND ?%3$s ORDER BY %2$s DESC LIMIT 1"
                        .formatted(source, id, indexed.text),
                values(List.of(ids.first(), Math.min(before - 1, ids.last())), indexed.values));
    }

    /** The lowest id among the {@code count} recorded calls from {@code top} down, or 0 if there are fewer. */
    long floor(long top, int count) {
        return sql.number(
                "SELECT id FROM calls INDEXED BY calls_in_order WHERE id <= ? ORDER BY id DESC LIMIT 1 OFFSET ?",
                top,
                count - 1);
    }

    /** The calls that pass, newest first, with ids from {@code floor} to {@code top}. */
    <T> List<T> list(String columns, Sql.Row<T> reader, long floor, long top, int limit) {
        return sql.list(
                ("SELECT %s FROM %s CROSS JOIN conversations v ON v.id = c.conversation"
                                + " WHERE %3$s BETWEEN ? AND ?%4$s%5$s ORDER BY %3$s DESC LIMIT ?")
                        .formatted(columns, source, id, indexed.text, tested.text),
                reader,
                values(List.of(Math.max(floor, ids.first()), top), indexed.values, tested.values, List.of(limit)));
    }

    /** The counts know where a stretch of time lies among the ids, so the calls need no index by time. */
    private static Ids ids(Sql sql, Slice slice) {
        return sql.first(
                        "SELECT min(first_id), max(last_id) FROM call_counts WHERE quarter BETWEEN ? AND ? AND decided_by IN "
                                + slice.deciderKeys()
                                + (slice.danger() == null
                                        ? ""
                                        : " AND " + slice.danger().key() + " > 0"),
                        row -> new Ids(row.getLong(1), row.getLong(2)),
                        slice.firstQuarter(),
                        slice.lastQuarter())
                .orElseThrow();
    }

    private static Object[] values(List<?>... parts) {
        return Stream.of(parts).flatMap(List::stream).toArray();
    }

    private static final class Conditions {
        final StringBuilder text = new StringBuilder();
        final List<Object> values = new ArrayList<>();

        void add(String condition) {
            text.append(" AND ").append(condition);
        }

        /** Adds nothing when the first value is null. */
        void add(String condition, @Nullable Object first, Object... more) {
            if (first != null) {
                add(condition);
                values.add(first);
                values.addAll(List.of(more));
            }
        }
    }
}

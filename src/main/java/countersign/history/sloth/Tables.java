package countersign.history.sloth;

import countersign.history.db.Sql;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tables behind one connection. Gaunt Sloth's schema grew a column at a time, so what is absent reads as NULL. */
record Tables(Sql sql, Set<String> conversationColumns, Set<String> turnColumns) {
    static Tables of(Sql sql) {
        return new Tables(sql, columns(sql, "conversations"), columns(sql, "sessions"));
    }

    boolean areGauntSloths() {
        return conversationColumns.isEmpty()
                ? turnColumns.containsAll(List.of("id", "ts", "prompt", "response"))
                : conversationColumns.containsAll(List.of("id", "started_ts"));
    }

    boolean keepGrants() {
        return conversationColumns.contains("grants");
    }

    /** A subquery with the columns of the latest layout. Before there were conversations, each turn stood alone. */
    String conversations() {
        return conversationColumns.isEmpty()
                ? "(SELECT id, ts AS started_ts, %s, NULL AS run_id, NULL AS home_thread, NULL AS grants FROM sessions)"
                        .formatted(select(turnColumns, "project", "command"))
                : "(SELECT id, started_ts, %s FROM conversations)"
                        .formatted(
                                select(conversationColumns, "project", "command", "run_id", "home_thread", "grants"));
    }

    /** As {@link #conversations}, for the turns. */
    String turns() {
        return "(SELECT %s, %s %s)"
                .formatted(
                        select(turnColumns, "id", "ts", "prompt", "response", "tools"),
                        conversationColumns.isEmpty()
                                ? "id AS conversation_id"
                                : select(turnColumns, "conversation_id"),
                        turnColumns.isEmpty() ? "" : "FROM sessions");
    }

    /** Whether one conversation's turns can be found without reading all the others. */
    boolean indexTurns() {
        return conversationColumns.isEmpty()
                || sql.number("SELECT count(*) FROM sqlite_schema WHERE name = 'idx_sessions_conversation_id'") > 0;
    }

    static @Nullable Instant time(@Nullable String stored) {
        try {
            return stored == null ? null : Instant.parse(stored);
        } catch (DateTimeParseException e) {
            return null;
        }
    }

    private static String select(Set<String> present, String... wanted) {
        return Stream.of(wanted)
                .map(column -> present.contains(column) ? column : "NULL AS " + column)
                .collect(Collectors.joining(", "));
    }

    private static Set<String> columns(Sql sql, String table) {
        return Set.copyOf(sql.list("SELECT name FROM pragma_table_info(?)", row -> row.getString(1), table));
    }
}

package countersign.history.calls;

import countersign.history.db.Sql;
import java.util.List;

/**
 * A call's id begins with its time, so that whatever lists calls by id shows an imported one in its place. Live calls
 * have even ids and imported ones odd, so that neither writer has to ask the other.
 */
public final class CallIds {
    private static final int BITS_WITHIN_A_MILLISECOND = 10;
    /** Earlier versions counted from 1, and stayed below this. */
    private static final long FIRST_TIMED = 1L << 42;
    /** An answer shares the writing connection, so each step is small. */
    private static final int STEP = 250;

    private record Counted(long id, long at, String decider) {}

    private CallIds() {}

    public static long firstAt(long millis) {
        return Math.max(FIRST_TIMED, millis << BITS_WITHIN_A_MILLISECOND);
    }

    /** Above {@code last}, even if the clock has been set back. */
    public static long nextLive(long last) {
        return Math.max((last | 1) + 1, firstAt(System.currentTimeMillis()));
    }

    /** An id to try for an imported call. If it is taken, the next is two higher. */
    public static long imported(long millis) {
        return firstAt(millis) + 1;
    }

    /** Whether any call still has the id that an earlier version gave it. */
    static boolean anyToRenumber(Sql sql) {
        return sql.number("SELECT EXISTS (SELECT 1 FROM calls WHERE id < ?)", FIRST_TIMED) == 1;
    }

    /**
     * Gives the newest calls of an earlier version ids by their time, in the order that they have. That rewrites them,
     * so it is left until there is something to import. Returns whether there may be more.
     */
    public static boolean renumberSome(Sql sql) {
        return sql.transaction(() -> {
            List<Counted> calls = sql.list(
                    "SELECT id, at, decided_by FROM calls WHERE id < ? ORDER BY id DESC LIMIT ?",
                    row -> new Counted(row.getLong(1), row.getLong(2), row.getString(3)),
                    FIRST_TIMED,
                    STEP);
            long id = sql.first(
                            "SELECT id FROM calls WHERE id >= ? ORDER BY id LIMIT 1",
                            row -> row.getLong(1),
                            FIRST_TIMED)
                    .orElseGet(() -> nextLive(0));
            for (Counted call : calls) {
                // Whatever its time says, there must be room below it for the calls that are left.
                id = Math.min((id - 1) & ~1L, Math.max(firstAt(call.at()), FIRST_TIMED + 2 * call.id()));
                move(sql, call, id);
            }
            if (!calls.isEmpty()) {
                sql.update("UPDATE imports SET revision = revision + 1");
            }
            return calls.size() == STEP;
        });
    }

    private static void move(Sql sql, Counted call, long to) {
        sql.update("UPDATE calls SET id = ? WHERE id = ?", to, call.id());
        sql.update("UPDATE call_rules SET call = ? WHERE call = ?", to, call.id());
        sql.update("UPDATE remasking SET up_to = ?1 WHERE up_to BETWEEN ?2 AND ?1", to, call.id());
        sql.update(
                "UPDATE call_counts SET first_id = ? WHERE quarter = ? AND decided_by = ? AND first_id = ?",
                to,
                call.at() / Slice.QUARTER_MILLIS,
                call.decider(),
                call.id());
    }
}

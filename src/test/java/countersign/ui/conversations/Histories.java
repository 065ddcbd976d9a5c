package countersign.ui.conversations;

import countersign.call.ConversationId;
import countersign.history.db.Sql;
import countersign.history.sloth.Stores;
import countersign.project.Home;
import org.sqlite.SQLiteConfig;

final class Histories {
    private Histories() {}

    /** Conversations "s1" to "sN", titled "Task 1" and so on, the last the newest. Every third has a grant. */
    static void fill(Home home, int count) {
        try (var sql = new Sql(Sql.uri(home.database()), "history", new SQLiteConfig())) {
            sql.update("""
                    WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?1)
                    INSERT INTO conversations (agent, session, project, title, started_at, active_at, grants)
                    SELECT iif(i % 2, 'claude', 'codex'), 's' || i, iif(i % 5, '/work/shop', '/work/blog'), 'Task ' || i || '.',
                           ?2 - 86400000, ?2 - (?1 - i + 1) * 60000, iif(i % 3, NULL, replace(?3, 'PART', 'part' || i)) FROM n""", count, System.currentTimeMillis(), Stores.allowing("make PART"));
        }
    }

    static ConversationId id(int number) {
        return new ConversationId(number % 2 == 1 ? "claude" : "codex", "s" + number);
    }
}

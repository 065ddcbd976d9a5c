package countersign.history;

import countersign.call.ConversationId;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;

/** Lists the recorded conversations. */
public final class ConversationQueries {
    private final Database database;

    public ConversationQueries(Database database) {
        this.database = database;
    }

    public List<ConversationSummary> latest(int limit) {
        return database.browser()
                .list(
                        "SELECT id, agent, session, project, title, active_at, allow_count, deny_count FROM conversations"
                                + " ORDER BY active_at DESC, id DESC LIMIT ?",
                        row -> new ConversationSummary(
                                row.getLong("id"),
                                new ConversationId(row.getString("agent"), row.getString("session")),
                                Path.of(row.getString("project")),
                                row.getString("title"),
                                Instant.ofEpochMilli(row.getLong("active_at")),
                                row.getInt("allow_count"),
                                row.getInt("deny_count")),
                        limit);
    }
}

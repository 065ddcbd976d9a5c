package countersign.history.conversations;

import countersign.call.ConversationId;
import countersign.history.db.Database;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Lists and searches the recorded conversations. Every method throws {@link StoreFailure} on failure. */
public final class ConversationQueries {
    private static final String SELECT =
            "SELECT id, agent, session, project, title, started_at, active_at, allow_count, deny_count, imported FROM conversations";

    private static final int FEW = 1000;

    private final Database database;

    public ConversationQueries(Database database) {
        this.database = database;
    }

    /** The most recently active first, beginning behind {@code after}. */
    public List<ConversationSummary> page(ConversationFilter filter, @Nullable ConversationSummary after, int limit) {
        SearchIndex.catchUpIfAble(database);
        // A plus before a column makes SQLite read from the newest on until the page is full, not sort every match.
        var where = new StringJoiner(" AND ", " WHERE ", "").setEmptyValue("");
        List<Object> values = new ArrayList<>();
        List<String> words = filter.words();
        if (!words.isEmpty()) {
            String containsAll = String.join(" AND ", Collections.nCopies(words.size(), "instr(text, ?)"));
            String trigrams = SearchIndex.query(words);
            if (trigrams.isEmpty()) {
                where.add("+id IN (SELECT conversation FROM search_texts WHERE " + containsAll + ")");
            } else {
                where.add("+id IN (SELECT rowid FROM search_index WHERE search_index MATCH ?)");
                where.add("(SELECT " + containsAll + " FROM search_texts WHERE conversation = id)");
                values.add(trigrams);
            }
            values.addAll(words);
        }
        if (after != null) {
            where.add("(active_at, id) < (?, ?)");
            values.addAll(List.of(after.activeAt().toEpochMilli(), after.number()));
        }
        if (filter.agent() != null) {
            where.add(isRare(filter.agent()) ? "agent = ?" : "+agent = ?");
            values.add(filter.agent());
        }
        if (filter.project() != null) {
            where.add("project = ?");
            values.add(filter.project().toString());
        }
        if (filter.withGrants()) {
            where.add("allow_count + deny_count > 0");
        }
        values.add(limit);
        return database.browser()
                .list(
                        SELECT + where + " ORDER BY active_at DESC, id DESC LIMIT ?",
                        ConversationQueries::summary,
                        values.toArray());
    }

    public Optional<ConversationSummary> find(ConversationId id) {
        return database.browser()
                .first(
                        SELECT + " WHERE agent = ? AND session = ?",
                        ConversationQueries::summary,
                        id.agent(),
                        id.session());
    }

    public Optional<ConversationSummary> find(long number) {
        return database.browser().first(SELECT + " WHERE id = ?", ConversationQueries::summary, number);
    }

    public List<String> agents() {
        return distinct("agent");
    }

    public List<Path> projects() {
        return distinct("project").stream().map(Path::of).toList();
    }

    /** Reading from the newest on would pass every other agent's conversations before the page was full. */
    private boolean isRare(String agent) {
        return database.browser()
                .first("SELECT 1 FROM conversations WHERE agent = ? LIMIT 1 OFFSET ?", _ -> true, agent, FEW)
                .isEmpty();
    }

    private List<String> distinct(String column) {
        return database.browser()
                .list("SELECT DISTINCT " + column + " FROM conversations ORDER BY 1", row -> row.getString(1));
    }

    static ConversationSummary summary(ResultSet row) throws SQLException {
        return new ConversationSummary(
                row.getLong("id"),
                new ConversationId(row.getString("agent"), row.getString("session")),
                Path.of(row.getString("project")),
                row.getString("title"),
                Instant.ofEpochMilli(row.getLong("started_at")),
                Instant.ofEpochMilli(row.getLong("active_at")),
                row.getInt("allow_count"),
                row.getInt("deny_count"),
                row.getBoolean("imported"));
    }
}

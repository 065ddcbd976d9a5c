package countersign.history.conversations;

import static java.util.Objects.requireNonNullElse;

import countersign.grant.Dialect;
import countersign.grant.Grants;
import countersign.grant.Side;
import countersign.history.db.Database;
import countersign.history.db.Sql;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keeps what is derived from a conversation's row in step with it: its search text and its counts of grants. */
public final class SearchIndex {
    /** A few narrow the search enough; the text itself is compared afterwards. */
    private static final int MAX_TRIGRAMS = 16;

    /** Erasing a text from the index takes longer the more it holds, so for many it is quicker to start afresh. */
    private static final int MAX_ONE_BY_ONE = 200;

    private record Source(@Nullable String title, String session, Path project, Grants grants) {}

    private SearchIndex() {}

    public static void catchUpIfAble(Database database) {
        try {
            if (database.lookups().number("SELECT EXISTS (SELECT 1 FROM search_stale)") == 1) {
                Sql writer = database.writer();
                writer.transaction(() -> catchUp(writer));
            }
        } catch (Sql.Failure e) {
            // A database that is locked or read-only can still be listed, and the next look tries again.
        }
    }

    /** Updates each conversation that the triggers have noted, and returns how many. Call it inside a transaction. */
    public static int catchUp(Sql sql) {
        List<Long> stale = sql.list("SELECT conversation FROM search_stale", row -> row.getLong(1));
        if (stale.size() > MAX_ONE_BY_ONE) {
            stale.forEach(id -> derive(sql, id));
            sql.update("INSERT INTO search_index (search_index) VALUES ('rebuild')");
        } else {
            stale.forEach(id -> reindex(sql, id));
        }
        return stale.size();
    }

    /** An FTS5 query that every text with these words matches. Empty when no word has three characters. */
    static String query(List<String> words) {
        List<String> trigrams =
                words.stream().flatMap(SearchIndex::trigrams).distinct().toList();
        int step = Math.max(1, Math.ceilDiv(trigrams.size(), MAX_TRIGRAMS));
        return IntStream.iterate(0, i -> i < trigrams.size(), i -> i + step)
                .mapToObj(i -> '"' + trigrams.get(i).replace("\"", "\"\"") + '"')
                .collect(Collectors.joining(" "));
    }

    private static Stream<String> trigrams(String word) {
        int[] letters = word.codePoints().toArray();
        return IntStream.range(0, letters.length - 2).mapToObj(start -> new String(letters, start, 3));
    }

    private static void reindex(Sql sql, long id) {
        String text = " conversation, text FROM search_texts WHERE conversation = ?";
        sql.update("INSERT INTO search_index (search_index, rowid, text) SELECT 'delete'," + text, id);
        derive(sql, id);
        sql.update("INSERT INTO search_index (rowid, text) SELECT" + text, id);
    }

    private static void derive(Sql sql, long id) {
        String select = "SELECT title, session, project, grants FROM conversations WHERE id = ?";
        // Null for a conversation that is gone.
        Source row = sql.first(select, SearchIndex::source, id).orElse(null);
        sql.update("DELETE FROM search_stale WHERE conversation = ?", id);
        sql.update("DELETE FROM search_texts WHERE conversation = ?", id);
        if (row != null) {
            String title = requireNonNullElse(row.title(), row.session());
            sql.update(
                    "INSERT INTO search_texts VALUES (?, ?)",
                    id,
                    SearchText.of(title, row.project().toString(), row.grants()));
            sql.update(
                    "UPDATE conversations SET allow_count = ?, deny_count = ? WHERE id = ?",
                    row.grants().on(Side.ALLOW).size(),
                    row.grants().on(Side.DENY).size(),
                    id);
        }
    }

    private static Source source(ResultSet row) throws SQLException {
        return new Source(
                row.getString("title"),
                row.getString("session"),
                Path.of(row.getString("project")),
                ConversationTable.document(row, Dialect.COUNTERSIGN).grants());
    }
}

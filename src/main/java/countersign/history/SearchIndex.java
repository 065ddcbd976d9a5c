package countersign.history;

import static java.util.Objects.requireNonNullElse;

import countersign.grant.Dialect;
import countersign.grant.Grants;
import countersign.grant.Side;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keeps what is derived from a conversation's row in step with it: its search text and its counts of grants. */
final class SearchIndex {
    /** A few narrow the search enough; the text itself is compared afterwards. */
    private static final int MAX_TRIGRAMS = 16;

    /** Erasing a text from the index takes longer the more it holds, so for many it is quicker to start afresh. */
    private static final int MAX_ONE_BY_ONE = 200;

    private record Source(@Nullable String title, String session, Path project, Grants grants) {}

    private SearchIndex() {}

    static boolean isBehind(Sql sql) {
        return sql.number("SELECT EXISTS (SELECT 1 FROM search_stale)") == 1;
    }

    /** Updates each conversation that the triggers have noted, and returns how many. Call it inside a transaction. */
    static int catchUp(Sql sql) {
        List<Long> stale = sql.list("SELECT conversation FROM search_stale", row -> row.getLong(1));
        if (stale.size() > MAX_ONE_BY_ONE) {
            stale.forEach(id -> derive(sql, id));
            sql.update("INSERT INTO search_index (search_index) VALUES ('rebuild')");
        } else {
            stale.forEach(id -> reindex(sql, id, () -> derive(sql, id)));
        }
        return stale.size();
    }

    /** For a writer that has the row's content at hand. */
    static void update(Sql sql, long id, @Nullable String title, String session, Path project, Grants grants) {
        reindex(sql, id, () -> store(sql, id, new Source(title, session, project, grants)));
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

    private static void reindex(Sql sql, long id, Runnable changeText) {
        String text = " conversation, text FROM search_texts WHERE conversation = ?";
        sql.update("INSERT INTO search_index (search_index, rowid, text) SELECT 'delete'," + text, id);
        changeText.run();
        sql.update("INSERT INTO search_index (rowid, text) SELECT" + text, id);
    }

    private static void derive(Sql sql, long id) {
        String select = "SELECT title, session, project, grants FROM conversations WHERE id = ?";
        store(sql, id, sql.first(select, SearchIndex::source, id).orElse(null));
    }

    /** {@code row} is null for a conversation that is gone. */
    private static void store(Sql sql, long id, @Nullable Source row) {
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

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

    private record Source(@Nullable String title, String session, Path project, Grants grants) {}

    private SearchIndex() {}

    static boolean isBehind(Sql sql) {
        return sql.number("SELECT EXISTS (SELECT 1 FROM search_stale)") == 1;
    }

    /** Updates each conversation that the triggers have noted, and returns how many. Call it inside a transaction. */
    static int catchUp(Sql sql) {
        List<Long> stale = sql.list("SELECT conversation FROM search_stale", row -> row.getLong(1));
        for (long id : stale) {
            sql.first("SELECT title, session, project, grants FROM conversations WHERE id = ?", SearchIndex::source, id)
                    .ifPresentOrElse(
                            row -> update(sql, id, row.title(), row.session(), row.project(), row.grants()),
                            () -> remove(sql, id));
        }
        return stale.size();
    }

    static void update(Sql sql, long id, @Nullable String title, String session, Path project, Grants grants) {
        remove(sql, id);
        String text = SearchText.of(requireNonNullElse(title, session), project.toString(), grants);
        sql.update("INSERT INTO search_texts VALUES (?, ?)", id, text);
        sql.update("INSERT INTO search_index (rowid, text) VALUES (?, ?)", id, text);
        sql.update(
                "UPDATE conversations SET allow_count = ?, deny_count = ? WHERE id = ?",
                grants.on(Side.ALLOW).size(),
                grants.on(Side.DENY).size(),
                id);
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

    private static void remove(Sql sql, long id) {
        sql.first("DELETE FROM search_texts WHERE conversation = ? RETURNING text", row -> row.getString(1), id)
                .ifPresent(text -> sql.update(
                        "INSERT INTO search_index (search_index, rowid, text) VALUES ('delete', ?, ?)", id, text));
        sql.update("DELETE FROM search_stale WHERE conversation = ?", id);
    }

    private static Source source(ResultSet row) throws SQLException {
        return new Source(
                row.getString("title"),
                row.getString("session"),
                Path.of(row.getString("project")),
                ConversationTable.document(row, Dialect.COUNTERSIGN).grants());
    }
}

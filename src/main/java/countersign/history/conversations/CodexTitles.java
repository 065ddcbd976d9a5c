package countersign.history.conversations;

import countersign.history.db.Visit;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** Reads the titles in Codex's state database, which is not changed. It is here because only this package speaks SQL. */
public final class CodexTitles {
    private CodexTitles() {}

    /** By conversation, masked. Throws {@link StoreFailure} if they cannot be read. */
    public static Map<String, String> in(Path stateDatabase) {
        return Visit.reading(stateDatabase, sql -> {
            // Newer versions keep the name that the person gave apart.
            boolean named = sql.number("SELECT count(*) FROM pragma_table_info('threads') WHERE name = 'name'") > 0;
            Map<String, String> titles = new HashMap<>();
            sql.list(
                            "SELECT id, " + (named ? "coalesce(nullif(name, ''), title)" : "title")
                                    + " FROM threads WHERE id IS NOT NULL",
                            row -> Map.entry(row.getString(1), Titles.of(row.getString(2))))
                    .forEach(thread -> thread.getValue().ifPresent(title -> titles.put(thread.getKey(), title)));
            return titles;
        });
    }
}

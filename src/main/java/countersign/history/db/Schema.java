package countersign.history.db;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import countersign.grant.StoreFailure;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** Brings a database to the current version: {@code schema/N.sql} takes it from version N - 1 to N. */
public final class Schema {
    static final int VERSION = 3;

    /** "CSGN": tells our database from any other SQLite file. */
    public static final int APPLICATION_ID = 0x4353474e;

    private Schema() {}

    /** Reads only, so a database that is refused keeps every byte. Returns its version, 0 for an empty file. */
    static int check(Sql sql, String name) {
        int version = (int) sql.number("PRAGMA user_version");
        boolean empty = sql.number("SELECT count(*) FROM sqlite_schema") == 0 && version == 0;
        if (!empty && sql.number("PRAGMA application_id") != APPLICATION_ID) {
            throw new StoreFailure(name + " belongs to another program.");
        }
        if (version > VERSION) {
            throw new StoreFailure("%s was written by a newer Countersign (format %d; this one knows %d)."
                    .formatted(name, version, VERSION));
        }
        return version;
    }

    static void upgrade(Sql sql, String name) {
        if (check(sql, name) == VERSION) {
            return;
        }
        sql.transaction(() -> {
            for (int next = check(sql, name) + 1; next <= VERSION; next++) {
                sql.script(step(next));
            }
            sql.script("PRAGMA application_id = " + APPLICATION_ID + "; PRAGMA user_version = " + VERSION);
            return VERSION;
        });
    }

    private static String step(int version) {
        try (InputStream in = requireNonNull(Schema.class.getResourceAsStream("/schema/" + version + ".sql"))) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

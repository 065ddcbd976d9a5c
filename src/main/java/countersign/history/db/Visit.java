package countersign.history.db;

import countersign.grant.StoreFailure;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Function;
import java.util.stream.Stream;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteErrorCode;
import org.sqlite.SQLiteException;
import org.sqlite.SQLiteOpenMode;

/** One short connection to a database that may be another program's. It creates no file and changes no setting. */
public final class Visit {
    /** Well under the five seconds after which Gaunt Sloth drops a write of its own without a word. */
    private static final int BUSY_MILLIS = 2000;

    private Visit() {}

    /**
     * A read-only connection would leave two new files beside a database in WAL mode, and one that may write would
     * fold an existing journal into the database. So the mode depends on whether there is a journal.
     */
    public static <T> T reading(Path file, Function<Sql, T> work) {
        boolean journal = Files.exists(Path.of(file + "-journal")) || Files.exists(Path.of(file + "-wal"));
        try (Sql sql = connect(Sql.uri(file), file.toString(), journal)) {
            sql.script("PRAGMA query_only = ON");
            return work.apply(sql);
        } catch (Sql.Failure e) {
            if (e.getCause() instanceof SQLiteException cause
                    && cause.getResultCode() == SQLiteErrorCode.SQLITE_READONLY_ROLLBACK) {
                throw new StoreFailure(file + " holds an interrupted write. Start its program once to recover it.", e);
            }
            throw e;
        }
    }

    /** As {@link #reading}, but also where SQLite could not create its side files: on a full or read-only disk. */
    static <T> T salvaging(Path file, Function<Sql, T> work) {
        if (Stream.of("-wal", "-journal").anyMatch(suffix -> new File(file + suffix).length() > 0)) {
            return reading(file, work);
        }
        try (Sql sql = connect(Sql.uri(file) + "?immutable=1", file.toString(), true)) {
            return work.apply(sql);
        }
    }

    /** {@code name} is what to call the database in messages. */
    public static <T> T writing(Path file, String name, Function<Sql, T> work) {
        try (Sql sql = connect(Sql.uri(file), name, false)) {
            return work.apply(sql);
        }
    }

    private static Sql connect(String uri, String name, boolean readOnly) {
        var config = new SQLiteConfig();
        config.setBusyTimeout(BUSY_MILLIS);
        config.setReadOnly(readOnly);
        config.resetOpenMode(SQLiteOpenMode.CREATE);
        return new Sql(uri, name, config);
    }
}

package countersign.history;

import countersign.grant.StoreFailure;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteOpenMode;

/** The open history database. It has a connection for each kind of work, so that a covered call waits for no other. */
public final class Database implements AutoCloseable {
    private static final int BUSY_MILLIS = 2000;

    private final @Nullable Path file;
    private final String uri;
    private final String name;
    private volatile @Nullable Sql writer;
    private volatile @Nullable Sql lookups;
    private volatile @Nullable Sql browser;
    private volatile @Nullable StoreFailure outage;

    /** Not open until {@link #open} succeeds. */
    Database(Path file) {
        this(file, Sql.uri(file), file.toString());
    }

    private Database(@Nullable Path file, String uri, String name) {
        this.file = file;
        this.uri = uri;
        this.name = name;
    }

    /** Opens a database that must already be there, for a command. */
    public static Database existing(Path file) {
        var database = new Database(file);
        database.open(false, Rescue.NOTHING);
        return database;
    }

    /** A database that ends with the process, so that everything works alike with history switched off. */
    public static Database inMemory() {
        return inMemory(Rescue.NOTHING);
    }

    static Database inMemory(Rescue rescue) {
        var database = new Database(null, "file:/" + UUID.randomUUID() + "?vfs=memdb", "The in-memory history");
        database.open(true, rescue);
        return database;
    }

    /** Whether what is written here outlives the process. */
    public boolean durable() {
        return file != null;
    }

    /** Returns once no other program holds the write lock, or throws {@link StoreFailure}. */
    public void awaitWriteLock() {
        writer().transaction(() -> true);
    }

    /** While the database is not open, this and the other connections throw the cause at once. */
    Sql writer() {
        Sql open = writer;
        if (open == null) {
            throw new Sql.Failure(outage == null ? name + " is closed." : outage.getMessage(), outage, Sql.Fault.OTHER);
        }
        return open;
    }

    /** For the short reads that a call waits on. */
    Sql lookups() {
        writer();
        synchronized (this) {
            if (lookups == null) {
                lookups = another();
            }
            return lookups;
        }
    }

    /** For lists and searches. */
    Sql browser() {
        writer();
        synchronized (this) {
            if (browser == null) {
                browser = another();
            }
            return browser;
        }
    }

    boolean isOpen() {
        return writer != null;
    }

    /** Whether any connection has met this fault since the database was opened. */
    boolean met(Sql.Fault fault) {
        return connections().anyMatch(sql -> sql.met(fault));
    }

    synchronized void open(boolean create, Rescue rescue) {
        try {
            writer = prepared(create, rescue);
            outage = null;
        } catch (StoreFailure e) {
            outage = e;
            throw e;
        }
    }

    @Override
    public void close() {
        List<Sql> open;
        synchronized (this) {
            open = connections().toList();
            writer = null;
            lookups = null;
            browser = null;
        }
        // Outside the lock, which a read that this waits for may still ask for.
        open.forEach(Sql::close);
    }

    private Sql prepared(boolean create, Rescue rescue) {
        // Closing a connection that may write folds a leftover log into the file, even if the file is not ours.
        if (file != null && Files.exists(file) && Files.exists(Path.of(file + "-wal"))) {
            Visit.reading(file, sql -> Schema.check(sql, name));
        }
        Sql sql = connect(create);
        try {
            Schema.check(sql, name);
            // FULL: a commit has reached the disk when it returns. Deleted text is overwritten, not left in free pages.
            sql.script("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON");
            Schema.upgrade(sql, name);
            rescue.writeTo(sql);
            return sql;
        } catch (StoreFailure e) {
            sql.close();
            throw e;
        }
    }

    private Stream<Sql> connections() {
        return Stream.of(browser, lookups, writer).filter(Objects::nonNull);
    }

    /** The database may have been closed while the caller waited for its turn. */
    private Sql another() {
        writer();
        return connect(false);
    }

    private Sql connect(boolean create) {
        var config = new SQLiteConfig();
        config.setBusyTimeout(BUSY_MILLIS);
        if (!create) {
            config.resetOpenMode(SQLiteOpenMode.CREATE);
        }
        return new Sql(uri, name, config);
    }
}

package countersign.history.db;

import static java.util.Objects.requireNonNullElse;

import countersign.call.RealPath;
import countersign.grant.StoreFailure;
import countersign.project.file.FileStamp;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteOpenMode;

/** The open history database. It has a connection for each kind of work, so that a covered call waits for no other. */
public final class Database implements AutoCloseable {
    private static final int BUSY_MILLIS = 2000;

    /** The console's own reads are over within this many pauses. */
    private static final int ERASE_ATTEMPTS = 25;

    private static final Duration ERASE_PAUSE = Duration.ofMillis(20);

    private final @Nullable Path file;
    private final String uri;
    private final String name;
    private final @Nullable Runnable reopen;
    private volatile @Nullable Sql writer;
    private volatile @Nullable Sql lookups;
    private volatile @Nullable Sql browser;
    private volatile @Nullable StoreFailure outage;
    private volatile @Nullable Checkpoints checkpoints;
    private final AtomicInteger generation = new AtomicInteger();
    private volatile boolean erasing;
    private volatile boolean closed;

    /** The console's own, not open until {@link #open} succeeds. {@code reopen} is run when its files have changed under it. */
    Database(Path file, Runnable reopen) {
        this(file, Sql.uri(file), file.toString(), reopen);
    }

    private Database(@Nullable Path file, String uri, String name, @Nullable Runnable reopen) {
        this.file = file;
        this.uri = uri;
        this.name = name;
        this.reopen = reopen;
    }

    /** Opens a database that must already be there, for a command. */
    public static Database existing(Path file) {
        var database = new Database(file, Sql.uri(file), file.toString(), null);
        database.open(false, Rescue.NOTHING);
        return database;
    }

    /**
     * Opens or creates the database for a command that writes much. Its log is left alone: a running console would take a
     * write to the main file for a restored backup, and hold its calls while it opened that. Without one, {@link #foldLog}.
     */
    public static Database forImport(Path file) {
        var database = new Database(file, Sql.uri(file), file.toString(), null);
        database.open(true, Rescue.NOTHING);
        database.writer().script("PRAGMA wal_autocheckpoint = 0");
        return database;
    }

    /** True while a program has the database open, and after one has crashed. */
    public static boolean hasLog(Path file) {
        // SQLite follows a link, and keeps the log beside its target.
        return Files.exists(DatabaseFiles.logOf(requireNonNullElse(RealPath.of(file.toAbsolutePath()), file)));
    }

    /** Copies the log into the main file, so that it does not grow. */
    public void foldLog() {
        writer().number("PRAGMA wal_checkpoint(PASSIVE)");
    }

    /** A database that ends with the process, so that everything works alike with history switched off. */
    public static Database inMemory() {
        return inMemory(Rescue.NOTHING);
    }

    static Database inMemory(Rescue rescue) {
        var database = new Database(null, "file:/" + UUID.randomUUID() + "?vfs=memdb", "The in-memory history", null);
        database.open(true, rescue);
        return database;
    }

    /** Whether what is written here outlives the process. */
    public boolean durable() {
        return file != null;
    }

    /** Returns once no other program holds the write lock, or throws {@link StoreFailure}. */
    public void awaitWriteLock() {
        follow();
        writer().transaction(() -> true);
    }

    /** While the database is not open, this and the other connections throw the cause at once. */
    public Sql writer() {
        Sql open = writer;
        if (open == null) {
            throw new Sql.Failure(outage == null ? name + " is closed." : outage.getMessage(), outage, Sql.Fault.OTHER);
        }
        return open;
    }

    /** For the short reads that a call waits on. */
    public Sql lookups() {
        writer();
        synchronized (this) {
            if (lookups == null) {
                lookups = another();
            }
            return lookups;
        }
    }

    /** For lists and searches. */
    public Sql browser() {
        writer();
        synchronized (this) {
            if (browser == null) {
                browser = another();
            }
            return browser;
        }
    }

    /**
     * Makes sure that the open files are still those at the database's path. It comes first in whatever decides a call
     * or writes, and never inside a statement or transaction.
     */
    public void follow() {
        if (reopen != null && changedFiles() != null) {
            reopen.run();
        }
    }

    /** The same for a read that a call waits on, at the cost of one {@code stat}. A missing log matters only to writers. */
    public void followForReading() {
        Checkpoints watching = checkpoints;
        if (watching != null
                && !FileStamp.of(watching.known().path())
                        .equals(watching.known().main())) {
            follow();
        }
    }

    /** The files that were opened, if another program has since removed, replaced or written over them. */
    @Nullable
    DatabaseFiles changedFiles() {
        Checkpoints watching = checkpoints;
        return !closed && watching != null && watching.filesChanged() ? watching.known() : null;
    }

    boolean logHoldsOwnWrites() {
        Checkpoints watching = checkpoints;
        return watching != null && watching.logHoldsOwnWrites();
    }

    /** Grows each time the database is opened, when it may be another file with other rows under the same numbers. */
    public int generation() {
        return generation.get();
    }

    /** Returns whether the database file alone now holds the history. */
    public boolean emptyLog() {
        follow();
        Checkpoints watching = checkpoints;
        boolean wasErasing = erasing;
        boolean empty = watching == null || watching.emptyLog();
        if (empty && wasErasing) {
            erasing = false;
        }
        return empty;
    }

    /** Overwrites what was just deleted, which the files hold until the log is emptied. */
    public void erase() {
        for (int attempt = 0; attempt < ERASE_ATTEMPTS; attempt++) {
            if (emptyLog()) {
                return;
            }
            LockSupport.parkNanos(ERASE_PAUSE.toNanos());
        }
        erasing = true;
    }

    /** Whether deleted text is waiting for {@link #emptyLog} to succeed. */
    boolean isErasing() {
        return erasing;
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
            generation.incrementAndGet();
            writer = prepared(create, rescue);
            outage = null;
        } catch (StoreFailure e) {
            checkpoints = null;
            outage = e;
            throw e;
        }
        if (reopen != null) {
            // Opened later, one might meet a backup that was moved into place, and fold this file's log into it on
            // closing.
            lookups = another();
            browser = another();
        }
    }

    @Override
    public void close() {
        closed = true;
        disconnect();
    }

    /** Closes the connections, to be opened again. */
    void disconnect() {
        List<Sql> open;
        synchronized (this) {
            open = connections().toList();
            writer = null;
            lookups = null;
            browser = null;
        }
        // Outside the lock, which a read that this waits for may still ask for.
        open.forEach(Sql::close);
        // It stays in place, so that a caller who comes while the files are being reopened waits for that.
        Checkpoints watching = checkpoints;
        if (watching != null) {
            watching.close();
        }
    }

    private Sql prepared(boolean create, Rescue rescue) {
        // Closing a connection that may write folds a leftover log into the file, even if the file is not ours.
        if (file != null && Files.exists(file) && hasLog(file)) {
            Visit.reading(file, sql -> Schema.check(sql, name));
        }
        Sql sql = connect(create, BUSY_MILLIS);
        try {
            Schema.check(sql, name);
            // FULL: a commit has reached the disk when it returns. Deleted text is overwritten, not left in free pages.
            sql.script("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON");
            Schema.upgrade(sql, name);
            rescue.writeTo(sql);
            if (file != null && reopen != null) {
                sql.script("PRAGMA wal_autocheckpoint = 0");
                checkpoints = new Checkpoints(connect(false, 0), sql, file);
            }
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
        return connect(false, BUSY_MILLIS);
    }

    private Sql connect(boolean create, int busyMillis) {
        var config = new SQLiteConfig();
        config.setBusyTimeout(busyMillis);
        if (!create) {
            config.resetOpenMode(SQLiteOpenMode.CREATE);
        }
        return new Sql(uri, name, config);
    }
}

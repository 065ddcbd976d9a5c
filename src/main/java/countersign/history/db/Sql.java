package countersign.history.db;

import countersign.grant.StoreFailure;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteErrorCode;

/** One SQLite connection, used by one thread at a time. Values are always bound, and failures name their cause. */
public final class Sql implements AutoCloseable {
    public interface Row<T> {
        T read(ResultSet row) throws SQLException;
    }

    /** The failures that do not pass by themselves, and the rest. */
    public enum Fault {
        DAMAGED,
        READ_ONLY,
        /** The database is sound, and will never take these values. */
        REJECTED,
        OTHER
    }

    /** SQLite could not do the work, as opposed to the work being refused. */
    public static final class Failure extends StoreFailure {
        private final Fault fault;

        Failure(String cause, @Nullable Exception source, Fault fault) {
            super(cause, source);
            this.fault = fault;
        }

        public Fault fault() {
            return fault;
        }
    }

    private final String name;
    private final Connection connection;
    private final Map<String, PreparedStatement> statements = new HashMap<>();
    private final AtomicLong writes = new AtomicLong();
    private final Set<Fault> met = ConcurrentHashMap.newKeySet();

    /** {@code name} is what to call the database in messages. */
    public Sql(String uri, String name, SQLiteConfig config) {
        this.name = name;
        config.setGetGeneratedKeys(false);
        // On macOS a plain fsync leaves the data in the drive's cache. Other systems ignore this.
        config.enableFullSync(true);
        try {
            this.connection = config.createConnection("jdbc:sqlite:" + uri);
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    /** As a URI, so that a "?" or "#" in a folder's name stays part of the path. */
    public static String uri(Path file) {
        return file.toAbsolutePath().toUri().toASCIIString();
    }

    public synchronized <T> List<T> list(String sql, Row<T> reader, @Nullable Object... values) {
        try (ResultSet rows = bound(sql, values).executeQuery()) {
            List<T> all = new ArrayList<>();
            while (rows.next()) {
                all.add(reader.read(rows));
            }
            return all;
        } catch (SQLException e) {
            throw failure(sql, e);
        }
    }

    public <T> Optional<T> first(String sql, Row<T> reader, @Nullable Object... values) {
        return list(sql, reader, values).stream().findFirst();
    }

    public long number(String sql, @Nullable Object... values) {
        return first(sql, row -> row.getLong(1), values).orElse(0L);
    }

    /** Returns how many rows changed. */
    public synchronized int update(String sql, @Nullable Object... values) {
        try {
            int changed = bound(sql, values).executeUpdate();
            writes.incrementAndGet();
            return changed;
        } catch (SQLException e) {
            throw failure(sql, e);
        }
    }

    /** Runs any number of statements that take no values. */
    public synchronized void script(String sql) {
        try (Statement statement = connection.createStatement()) {
            statement.executeUpdate(sql);
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    /** Takes the write lock first, so that what the work reads is still true when it writes. */
    public synchronized <T> T transaction(Supplier<T> work) {
        update("BEGIN IMMEDIATE");
        try {
            T result = work.get();
            update("COMMIT");
            return result;
        } catch (RuntimeException | Error e) {
            try {
                script("ROLLBACK");
            } catch (Failure alreadyRolledBack) {
                e.addSuppressed(alreadyRolledBack);
            }
            throw e;
        }
    }

    /** Grows after each update and commit. Waits for neither. */
    long writes() {
        return writes.get();
    }

    boolean met(Fault fault) {
        return met.contains(fault);
    }

    @Override
    public synchronized void close() {
        statements.clear();
        try {
            connection.close();
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    private PreparedStatement bound(String sql, @Nullable Object[] values) throws SQLException {
        PreparedStatement statement = statements.get(sql);
        if (statement == null) {
            statement = connection.prepareStatement(sql);
            statements.put(sql, statement);
        }
        for (int i = 0; i < values.length; i++) {
            statement.setObject(i + 1, values[i]);
        }
        return statement;
    }

    /** The driver finalises a statement that fails, so it must not be used again. */
    private Failure failure(String sql, SQLException e) {
        PreparedStatement failed = statements.remove(sql);
        try {
            if (failed != null) {
                failed.close();
            }
        } catch (SQLException again) {
            e.addSuppressed(again);
        }
        return failure(e);
    }

    private Failure failure(SQLException e) {
        SQLiteErrorCode code = SQLiteErrorCode.getErrorCode(e.getErrorCode() & 0xff);
        String cause = switch (code) {
            case SQLITE_BUSY, SQLITE_LOCKED -> "is locked by another program";
            case SQLITE_READONLY -> "is read-only";
            case SQLITE_FULL -> "cannot grow: the disk is full";
            case SQLITE_IOERR -> "cannot be read or written: the disk is full or failing, or a quota is used up";
            case SQLITE_NOTADB -> "is not a database";
            case SQLITE_CORRUPT -> "is corrupt";
            case SQLITE_CANTOPEN, SQLITE_PERM -> "cannot be opened: it is missing, or permission is denied";
            default -> "failed: " + e.getMessage();
        };
        Fault fault = switch (code) {
            case SQLITE_NOTADB, SQLITE_CORRUPT -> Fault.DAMAGED;
            case SQLITE_READONLY -> Fault.READ_ONLY;
            case SQLITE_CONSTRAINT, SQLITE_TOOBIG, SQLITE_MISMATCH -> Fault.REJECTED;
            default -> Fault.OTHER;
        };
        met.add(fault);
        return new Failure(name + " " + cause + ".", e, fault);
    }
}

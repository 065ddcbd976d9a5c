package countersign.history.db;

import countersign.project.file.FileStamp;
import java.nio.file.Path;

/**
 * Empties the console's write-ahead log as soon as writing pauses. The database file alone is then the whole history,
 * so it can be copied or restored, and deleted text is in neither file. Since nothing else here writes to that file,
 * this also knows when another program did.
 */
final class Checkpoints implements AutoCloseable {
    private final Sql sql;
    private final Sql writer;
    private volatile DatabaseFiles known;
    private volatile boolean copying;
    private long writesCopied = -1;
    private boolean closed;

    /** {@code sql} is a connection for this alone, which waits for no lock. */
    Checkpoints(Sql sql, Sql writer, Path file) {
        this.writer = writer;
        this.sql = sql;
        this.known = DatabaseFiles.at(file);
    }

    /** The files that the connections have open, as the console left them. */
    DatabaseFiles known() {
        return known;
    }

    /** Whether another program has removed, replaced or written over the files. Waits for nothing unless it has. */
    boolean filesChanged() {
        DatabaseFiles now = DatabaseFiles.at(known.path());
        if (now.areSameFiles(known) && (copying || now.main().equals(known.main()))) {
            return false;
        }
        synchronized (this) {
            now = DatabaseFiles.at(known.path());
            return !now.areSameFiles(known) || !now.main().equals(known.main());
        }
    }

    /** Returns whether the log is empty now. Another reader or writer can prevent that. */
    synchronized boolean emptyLog() {
        if (closed || filesChanged()) {
            return false;
        }
        long writes = writer.writes();
        boolean empty = DatabaseFiles.at(known.path()).log().size() <= 0 || copyLog();
        if (empty) {
            writesCopied = writes;
        }
        return empty;
    }

    /** Whether the log may hold what the console wrote. If not, whatever it holds is another program's. */
    synchronized boolean logHoldsOwnWrites() {
        return writer.writes() != writesCopied;
    }

    private boolean copyLog() {
        copying = true;
        try {
            // The first does the slow part without the write lock, which an answer may need.
            sql.number("PRAGMA wal_checkpoint(PASSIVE)");
            return sql.number("PRAGMA wal_checkpoint(TRUNCATE)") == 0;
        } catch (Sql.Failure e) {
            // What is in the log is safe there, and the next write meets and reports the same fault.
            return false;
        } finally {
            FileStamp written = FileStamp.of(known.path());
            known = written.isSameFile(known.main()) ? known.withMain(written) : known;
            copying = false;
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        sql.close();
    }
}

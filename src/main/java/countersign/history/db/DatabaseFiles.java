package countersign.history.db;

import countersign.grant.StoreFailure;
import countersign.project.file.FileStamp;
import countersign.text.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/** A database's three files as they were at one moment. SQLite keeps to the files it opened, whatever takes their place. */
record DatabaseFiles(Path path, FileStamp main, FileStamp log, FileStamp logIndex) {
    private static final Duration QUIET = Duration.ofMillis(200);
    private static final int MAX_LOOKS = 50;

    static DatabaseFiles at(Path path) {
        return new DatabaseFiles(path, FileStamp.of(path), FileStamp.of(logOf(path)), FileStamp.of(logIndexOf(path)));
    }

    /** Waits for a copy that is under way, or that follows a removal at once. */
    static DatabaseFiles atRest(Path path) {
        DatabaseFiles now = at(path);
        for (int look = 0; look < MAX_LOOKS; look++) {
            FileStamp before = now.main;
            LockSupport.parkNanos(QUIET.toNanos());
            now = at(path);
            if (now.main.equals(before)) {
                break;
            }
        }
        return now;
    }

    boolean areSameFiles(DatabaseFiles other) {
        return main.isSameFile(other.main) && log.isSameFile(other.log) && logIndex.isSameFile(other.logIndex);
    }

    DatabaseFiles withMain(FileStamp written) {
        return new DatabaseFiles(path, written, log, logIndex);
    }

    /** Removes the log if it is still that of {@code old}, whose pages would corrupt the file that is there now. */
    void dropLogOf(DatabaseFiles old) {
        try {
            if (log.isSameFile(old.log)) {
                Files.deleteIfExists(logOf(path));
                Files.deleteIfExists(logIndexOf(path));
            }
        } catch (IOException e) {
            throw new StoreFailure(logOf(path) + " cannot be removed: " + Words.cause(e) + ".", e);
        }
    }

    static Path logOf(Path path) {
        return Path.of(path + "-wal");
    }

    private static Path logIndexOf(Path path) {
        return Path.of(path + "-shm");
    }
}

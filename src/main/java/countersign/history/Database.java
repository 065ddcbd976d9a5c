package countersign.history;

import countersign.grant.StoreFailure;
import countersign.text.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteOpenMode;

/** The open history database. It has a connection for each kind of work, so that a covered call waits for no other. */
public final class Database implements AutoCloseable {
    private static final int BUSY_MILLIS = 2000;

    private final String uri;
    private final String name;
    private final boolean durable;
    private final Sql writer;
    private @Nullable Sql lookups;
    private @Nullable Sql browser;

    private Database(String uri, String name, boolean durable, boolean create) {
        this.uri = uri;
        this.name = name;
        this.durable = durable;
        this.writer = connect(create);
        try {
            Schema.check(writer, name);
            // FULL: a commit has reached the disk when it returns. Deleted text is overwritten, not left in free pages.
            writer.script("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON");
            Schema.upgrade(writer, name);
        } catch (StoreFailure e) {
            writer.close();
            throw e;
        }
    }

    /** Opens a database that must already be there, for a command. */
    public static Database existing(Path file) {
        return new Database(Sql.uri(file), file.toString(), true, false);
    }

    /** A database that ends with the process, so that everything works alike with history switched off. */
    public static Database inMemory() {
        return new Database("file:/" + UUID.randomUUID() + "?vfs=memdb", "The in-memory history", false, true);
    }

    /** Opens or creates the console's database. Never throws: if the file is unusable, it says so and works in memory. */
    public static Database forConsole(Path file, Consumer<String> problems) {
        try {
            try {
                return new Database(Sql.uri(file), file.toString(), true, true);
            } catch (Sql.Failure e) {
                if (!e.damaged()) {
                    throw e;
                }
                problems.accept(
                        e.getMessage() + " It was kept as " + setAside(file) + ", and a new history was started.");
                return new Database(Sql.uri(file), file.toString(), true, true);
            }
        } catch (StoreFailure e) {
            problems.accept(e.getMessage() + " It was left as it is. Session grants will not survive a restart.");
            return inMemory();
        }
    }

    /** Whether what is written here outlives the process. */
    public boolean durable() {
        return durable;
    }

    Sql writer() {
        return writer;
    }

    /** For the short reads that a call waits on. */
    synchronized Sql lookups() {
        if (lookups == null) {
            lookups = connect(false);
        }
        return lookups;
    }

    /** For lists and searches. */
    synchronized Sql browser() {
        if (browser == null) {
            browser = connect(false);
        }
        return browser;
    }

    @Override
    public synchronized void close() {
        Stream.of(browser, lookups, writer).filter(Objects::nonNull).forEach(Sql::close);
    }

    private Sql connect(boolean create) {
        var config = new SQLiteConfig();
        config.setBusyTimeout(BUSY_MILLIS);
        if (!create) {
            config.resetOpenMode(SQLiteOpenMode.CREATE);
        }
        return new Sql(uri, name, config);
    }

    private static Path setAside(Path file) {
        Path kept = Path.of(file + ".corrupt-" + Instant.now().toEpochMilli());
        try {
            for (String suffix : List.of("-wal", "-shm", "")) {
                if (Files.exists(Path.of(file + suffix))) {
                    Files.move(Path.of(file + suffix), Path.of(kept + suffix));
                }
            }
            return kept;
        } catch (IOException e) {
            throw new StoreFailure(file + " is corrupt and cannot be set aside: " + Words.cause(e) + ".", e);
        }
    }
}

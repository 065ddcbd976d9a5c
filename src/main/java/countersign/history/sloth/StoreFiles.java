package countersign.history.sloth;

import countersign.call.RealPath;
import countersign.grant.StoreFailure;
import countersign.history.db.Sql;
import countersign.history.db.Visit;
import countersign.text.Sha256;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;

/**
 * The files of a store, and short connections to them. The layout is looked up for each connection, because Gaunt
 * Sloth may turn the file into a folder, or replace the index, between any two.
 */
record StoreFiles(Path path) {
    static final int FOLDER_VERSION = 1;

    private static final long SETTLE_MILLIS = 2000;
    private static final String INDEX = "index.db";
    private static final String THREADS = "threads";

    /** The index stands for its folder: edited alone, it would lose the edit at the next rebuild. */
    static StoreFiles at(Path given) {
        Path path = Objects.requireNonNullElse(RealPath.of(given.toAbsolutePath()), given.toAbsolutePath());
        boolean index = path.endsWith(INDEX) && Files.isDirectory(path.resolveSibling(THREADS));
        return new StoreFiles(index ? Objects.requireNonNull(path.getParent()) : path);
    }

    /** Names a conversation among those of every store. */
    String place(String key) {
        return path + "#" + key;
    }

    Path recordFile(String thread) {
        String name = thread.matches("[0-9a-f][0-9a-f-]{0,79}") ? thread : "h-" + Sha256.of(thread);
        return path.resolve(THREADS).resolve(name + ".db");
    }

    /** Equal to an earlier stamp only if the database has not been written since. */
    Object stamp() {
        Markers.refuseReading(path);
        Path file = database();
        return List.of(stamp(file), stamp(Path.of(file + "-wal")));
    }

    /** The same for one file, which need not exist. */
    static Object stamp(Path file) {
        long modified = file.toFile().lastModified();
        // File times tick coarsely, so a file written this recently could change again and keep its time.
        return Math.abs(System.currentTimeMillis() - modified) > SETTLE_MILLIS
                ? List.of(file, modified, file.toFile().length())
                : new Object();
    }

    <T> T read(Function<Tables, T> work) {
        Markers.refuseReading(path);
        Path file = database();
        return Visit.reading(file, sql -> work.apply(checked(sql, file)));
    }

    <T> T write(Function<Tables, T> work) {
        Markers.refuseWriting(path);
        Path file = database();
        // SQLite does not say whether it was the index or the attached record file that failed.
        String name = file.equals(path) ? path.toString() : "A file in " + path;
        return Visit.writing(file, name, sql -> work.apply(checked(sql, file)));
    }

    static void requireVersion(Path file, long version, int known) {
        if (version != known) {
            throw new StoreFailure("%s has the unknown version %d (this layout has version %d). It was left as it is."
                    .formatted(file, version, known));
        }
    }

    private Path database() {
        if (Files.isRegularFile(path)) {
            return path;
        }
        if (Files.isRegularFile(path.resolve(INDEX))) {
            return path.resolve(INDEX);
        }
        Markers.refuseWriting(path);
        if (Files.isDirectory(path.resolve(THREADS))) {
            throw new StoreFailure(path.resolve(INDEX) + " is missing. \"gth history rebuild\" makes it again.");
        }
        if (Files.exists(path)) {
            throw new StoreFailure(
                    path + " is not a Gaunt Sloth store: it is neither a file nor a folder with an " + INDEX + ".");
        }
        throw new StoreFailure(path
                + (Files.notExists(path) ? " does not exist." : " cannot be reached: check the folders above it."));
    }

    private Tables checked(Sql sql, Path file) {
        long version = sql.number("PRAGMA user_version");
        Tables tables = Tables.of(sql);
        // A later version may well have other tables, and its number is then the better explanation.
        if (!tables.areGauntSloths() && (file.equals(path) || version <= FOLDER_VERSION)) {
            throw new StoreFailure(file + " is not a Gaunt Sloth store.");
        }
        requireVersion(file, version, file.equals(path) ? 0 : FOLDER_VERSION);
        return tables;
    }
}

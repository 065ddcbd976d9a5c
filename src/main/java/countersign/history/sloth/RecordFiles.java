package countersign.history.sloth;

import countersign.grant.StoreFailure;
import countersign.history.db.Sql;
import countersign.history.db.Visit;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;

/** The second copy of each conversation's grants, which the folder layout keeps in a file of its own. */
final class RecordFiles {
    private record Cached(Path file, Object stamp, Copy record) {}

    private final StoreFiles files;
    private final Map<String, Cached> cache = new ConcurrentHashMap<>();

    RecordFiles(StoreFiles files) {
        this.files = files;
    }

    /** Never throws: a record that cannot be read is a copy with a problem. */
    Copies read(Copy index) {
        String thread = index.thread();
        if (thread == null) {
            return new Copies(index, index);
        }
        try {
            Path file = existing(thread);
            return new Copies(index, Visit.reading(file, sql -> checked(sql, "main", file, index)));
        } catch (StoreFailure e) {
            return new Copies(index, index.unreadable(e.getMessage()));
        }
    }

    /** For searches, which would otherwise open every record file at each key press. */
    Copies readCached(Copy index) {
        String thread = index.thread();
        if (thread == null) {
            return read(index);
        }
        Cached cached = cache.get(thread);
        Path file = cached == null ? files.recordFile(thread) : cached.file();
        Object stamp = StoreFiles.stamp(file);
        if (cached != null && cached.stamp().equals(stamp) && cached.record().id() == index.id()) {
            return new Copies(index, cached.record());
        }
        Copies copies = read(index);
        if (copies.problem() == null) {
            cache.put(thread, new Cached(file, stamp, copies.record()));
        }
        return copies;
    }

    Path existing(String thread) {
        Path file = files.recordFile(thread);
        if (!Files.isRegularFile(file)) {
            throw new StoreFailure(file + " is missing.");
        }
        return file;
    }

    /** The record in {@code schema}, once it is certain that it belongs to the conversation of {@code index}. */
    static Copy checked(Sql sql, String schema, Path file, Copy index) {
        StoreFiles.requireVersion(file, sql.number("PRAGMA " + schema + ".user_version"), StoreFiles.FOLDER_VERSION);
        return sql.first(
                        ("SELECT id, run_id, (SELECT value FROM %1$s.thread_meta WHERE key = 'thread_id') AS home_thread,"
                                        + " grants FROM %1$s.conversation_records WHERE id = ?")
                                .formatted(schema),
                        Copy::read,
                        index.id())
                .filter(record ->
                        Objects.equals(record.thread(), index.thread()) && Objects.equals(record.run(), index.run()))
                .orElseThrow(() -> new StoreFailure(file + " is not the record of conversation " + index.id() + "."));
    }
}

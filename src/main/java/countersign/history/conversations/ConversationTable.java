package countersign.history.conversations;

import countersign.call.ConversationId;
import countersign.grant.Change;
import countersign.grant.Dialect;
import countersign.grant.GrantDocument;
import countersign.history.db.Database;
import countersign.history.db.Sql;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Each conversation's row and the grants document in it. Every method throws {@link StoreFailure} on failure. */
public final class ConversationTable {
    /** Changes whenever the stored grants do, whoever wrote them. */
    public record Revision(int generation, long row, long count) {
        public static final Revision ABSENT = new Revision(0, 0, 0);
    }

    public record Stored(
            Revision revision, Path project, @Nullable String title, GrantDocument document) {}

    /** The row after a write, and the changes that made a difference. */
    public record Saved(Stored stored, List<Change> made) {}

    private record Parsed(@Nullable String text, GrantDocument document) {}

    private final Database database;

    /** Grants come in runs, and a long document takes longer to parse than to write. */
    private volatile Parsed last = new Parsed(null, GrantDocument.read(null, Dialect.COUNTERSIGN));

    public ConversationTable(Database database) {
        this.database = database;
    }

    /** Changes when the database is opened again, perhaps as another file. Never touches the disk. */
    public int generation() {
        return database.generation();
    }

    public Revision revision(ConversationId id) {
        database.followForReading();
        int generation = generation();
        return database.lookups()
                .first(
                        "SELECT id, revision FROM conversations WHERE agent = ? AND session = ?",
                        row -> new Revision(generation, row.getLong(1), row.getLong(2)),
                        id.agent(),
                        id.session())
                .orElse(Revision.ABSENT);
    }

    public Optional<Stored> find(ConversationId id) {
        database.followForReading();
        return find(generation(), database.lookups(), id);
    }

    /** Applies the changes to the document as it is at this moment, and returns once it is on disk. */
    public Saved change(ConversationId id, Path project, List<Change> changes) {
        database.follow();
        int generation = generation();
        Sql sql = database.writer();
        return sql.transaction(() -> {
            long now = Instant.now().toEpochMilli();
            long row = ensure(sql, id, project, now);
            Stored before = find(generation, sql, id).orElseThrow();
            List<Change> made = before.document().grants().effective(changes);
            if (made.isEmpty()) {
                return new Saved(before, made);
            }
            if (before.document().grants().problem() != null) {
                sql.update("INSERT INTO set_aside SELECT id, ?, grants FROM conversations WHERE id = ?", now, row);
            }
            GrantDocument after = before.document().with(changes);
            var written = new Parsed(after.write(), after);
            sql.update("UPDATE conversations SET grants = ? WHERE id = ?", written.text(), row);
            last = written;
            var revision = new Revision(generation, row, before.revision().count() + 1);
            return new Saved(new Stored(revision, before.project(), before.title(), after), made);
        });
    }

    /** Removes the conversation with everything recorded of it, and overwrites the space that it took. */
    public void delete(ConversationId id) {
        database.follow();
        Sql sql = database.writer();
        sql.transaction(() -> {
            long row = row(sql, id);
            sql.update("DELETE FROM calls WHERE conversation = ?", row);
            sql.update("DELETE FROM rules WHERE conversation = ?", row);
            sql.update("DELETE FROM set_aside WHERE conversation = ?", row);
            sql.update("DELETE FROM conversations WHERE id = ?", row);
            return SearchIndex.catchUp(sql);
        });
        database.erase();
    }

    /** The conversation's row id; the row is created if this is the first that is written of it. */
    public static long ensure(Sql sql, ConversationId id, Path project, long at) {
        long row = row(sql, id);
        return row != 0
                ? row
                : sql.number(
                        "INSERT INTO conversations (agent, session, project, started_at, active_at)"
                                + " VALUES (?, ?, ?, ?, ?) RETURNING id",
                        id.agent(),
                        id.session(),
                        project.toString(),
                        at,
                        at);
    }

    /** The document in a row's {@code grants} column. */
    public static GrantDocument document(ResultSet row, Dialect dialect) throws SQLException {
        return switch (row.getObject("grants")) {
            case null -> GrantDocument.read(null, dialect);
            case String text -> GrantDocument.read(text, dialect);
            default -> GrantDocument.unreadable("it is not stored as text");
        };
    }

    public static long row(Sql sql, ConversationId id) {
        return sql.number("SELECT id FROM conversations WHERE agent = ? AND session = ?", id.agent(), id.session());
    }

    private Optional<Stored> find(int generation, Sql sql, ConversationId id) {
        return sql.first(
                "SELECT id, revision, project, title, grants FROM conversations WHERE agent = ? AND session = ?",
                row -> new Stored(
                        new Revision(generation, row.getLong("id"), row.getLong("revision")),
                        Path.of(row.getString("project")),
                        row.getString("title"),
                        documentOf(row)),
                id.agent(),
                id.session());
    }

    private GrantDocument documentOf(ResultSet row) throws SQLException {
        Parsed known = last;
        Object stored = row.getObject("grants");
        if (Objects.equals(stored, known.text())) {
            return known.document();
        }
        GrantDocument read = document(row, Dialect.COUNTERSIGN);
        if (stored instanceof String text) {
            last = new Parsed(text, read);
        }
        return read;
    }
}

package countersign.history.db;

import countersign.call.ConversationId;
import countersign.grant.Change;
import countersign.grant.Dialect;
import countersign.grant.GrantDocument;
import countersign.grant.Member;
import countersign.grant.Side;
import countersign.grant.StoreFailure;
import countersign.history.conversations.ConversationTable;
import countersign.text.BadInput;
import countersign.text.Words;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The refusals that can still be read in a database that cannot be used. Its allow grants are left behind: a lost one
 * costs a prompt, and a damaged file cannot prove that one was not revoked.
 *
 * @param complete whether every conversation could be read
 */
public record Rescue(List<Row> rows, boolean complete) {
    public record Row(long number, ConversationId id, Path project, List<Member> refusals) {}

    static final Rescue NOTHING = new Rescue(List.of(), false);

    /** After this many unreadable numbers in a row, the rest of the table is taken to be gone. */
    private static final int MAX_GAP = 5000;

    static Rescue from(Path file) {
        try {
            return Visit.salvaging(file, Rescue::read);
        } catch (StoreFailure e) {
            return NOTHING;
        }
    }

    /** One conversation alone. Throws {@link StoreFailure} if not even that can be read. */
    public static Optional<Row> of(Path file, ConversationId id) {
        return Visit.salvaging(
                file,
                sql -> sql.first(
                        "SELECT * FROM conversations WHERE agent = ? AND session = ?",
                        Rescue::row,
                        id.agent(),
                        id.session()));
    }

    void writeTo(Sql sql) {
        if (!rows.isEmpty()) {
            sql.transaction(() -> rows.stream().mapToInt(row -> write(sql, row)).sum());
        }
    }

    String summary() {
        String carried = "The refusals of " + Words.count(rows.size(), "conversation") + " were carried over.";
        return (rows.isEmpty() ? "" : " " + carried)
                + (complete ? "" : " Refusals that were kept for a single conversation may be missing.");
    }

    /** Row by row, so that a bad page costs only the rows on it. */
    private static Rescue read(Sql sql) {
        // This makes SQLite read a file that is shorter than its header says. The visit still cannot write.
        sql.script("PRAGMA writable_schema = ON");
        sql.number("SELECT id FROM conversations LIMIT 0");
        List<Row> rows = new ArrayList<>();
        boolean complete = true;
        long after = 0;
        for (int gap = 0; gap < MAX_GAP; after++) {
            try {
                Optional<Row> next =
                        sql.first("SELECT * FROM conversations WHERE id > ? ORDER BY id LIMIT 1", Rescue::row, after);
                if (next.isEmpty()) {
                    break;
                }
                next.filter(row -> !row.refusals().isEmpty()).ifPresent(rows::add);
                gap = next.get().number() > after ? 0 : gap + 1;
                after = Math.max(after, next.get().number() - 1);
            } catch (StoreFailure | BadInput | InvalidPathException e) {
                complete = false;
                gap++;
            }
        }
        return new Rescue(rows, complete);
    }

    private static Row row(ResultSet row) throws SQLException {
        return new Row(
                row.getLong("id"),
                new ConversationId(String.valueOf(row.getString("agent")), String.valueOf(row.getString("session"))),
                Path.of(String.valueOf(row.getString("project"))),
                ConversationTable.document(row, Dialect.COUNTERSIGN).grants().deny());
    }

    private static int write(Sql sql, Row row) {
        List<Change> refusals = row.refusals().stream()
                .<Change>map(refusal -> new Change.Add(Side.DENY, refusal))
                .toList();
        return sql.update(
                "UPDATE conversations SET grants = ? WHERE id = ?",
                GrantDocument.read(null, Dialect.COUNTERSIGN).with(refusals).write(),
                ConversationTable.ensure(
                        sql, row.id(), row.project(), Instant.now().toEpochMilli()));
    }
}

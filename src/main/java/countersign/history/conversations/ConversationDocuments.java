package countersign.history.conversations;

import countersign.grant.Change;
import countersign.grant.Dialect;
import countersign.grant.Grant;
import countersign.grant.GrantDocument;
import countersign.history.db.Database;
import countersign.history.db.Schema;
import countersign.history.db.Visit;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Conversations together with their grants documents. Every method throws {@link StoreFailure} on failure. */
public final class ConversationDocuments {
    public record Row(ConversationSummary summary, GrantDocument document) {}

    private static final int BATCH = 1000;
    private static final String SELECT = "SELECT * FROM conversations WHERE ";

    private final Database database;

    public ConversationDocuments(Database database) {
        this.database = database;
    }

    /** Whether the path is a Countersign database, and not some other program's store. Only reads. */
    public static boolean areIn(Path path) {
        return Files.isRegularFile(path)
                && Visit.reading(path, sql -> sql.number("PRAGMA application_id")) == Schema.APPLICATION_ID;
    }

    /** By descending number, which no activity meanwhile can reorder. Fetched in batches as the stream is consumed. */
    public Stream<Row> all() {
        return Stream.iterate(
                        below(Long.MAX_VALUE),
                        rows -> !rows.isEmpty(),
                        rows -> below(rows.getLast().summary().number()))
                .flatMap(List::stream);
    }

    /** Those with this number or this id from an agent. Two agents may use the same id. */
    public List<Row> matching(@Nullable Long number, @Nullable String session) {
        return database.browser()
                .list(SELECT + "id = ? OR session = ? ORDER BY id", ConversationDocuments::row, number, session);
    }

    /** Takes allow grants away, and returns the changes that made a difference. */
    public List<Change> revoke(ConversationSummary conversation, List<Grant> grants) {
        return new ConversationTable(database)
                .change(conversation.id(), conversation.project(), Change.revoking(grants))
                .made();
    }

    /** Those that may hold a grant by digest. */
    public List<Row> withDigests() {
        return database.browser().list(SELECT + "instr(grants, '\"sha256\"')", ConversationDocuments::row);
    }

    private List<Row> below(long number) {
        return database.browser()
                .list(SELECT + "id < ? ORDER BY id DESC LIMIT ?", ConversationDocuments::row, number, BATCH);
    }

    private static Row row(ResultSet row) throws SQLException {
        return new Row(ConversationQueries.summary(row), ConversationTable.document(row, Dialect.COUNTERSIGN));
    }
}

package countersign.history.sloth;

import countersign.grant.Change;
import countersign.grant.Dialect;
import countersign.grant.Grant;
import countersign.grant.GrantDocument;
import countersign.grant.Grants;
import countersign.grant.Member;
import countersign.grant.Side;
import countersign.history.conversations.ConversationTable;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One stored copy of a conversation's grants, in the index or in a record file. */
record Copy(
        long id,
        @Nullable String run,
        @Nullable String thread,
        @Nullable String text,
        GrantDocument document) {
    static final String COLUMNS = "id, run_id, home_thread, grants";

    static Copy read(ResultSet row) throws SQLException {
        // First, because asking a BLOB for its text converts it.
        GrantDocument document = ConversationTable.document(row, Dialect.GAUNT_SLOTH);
        String thread = row.getString("home_thread");
        return new Copy(
                row.getLong("id"),
                row.getString("run_id"),
                thread == null || thread.isEmpty() ? null : thread,
                row.getString("grants"),
                document);
    }

    /** This conversation's other copy, when it could not be read. */
    Copy unreadable(String cause) {
        return new Copy(id, run, thread, null, GrantDocument.unreadable(cause.replaceFirst("\\.$", "")));
    }

    String key() {
        return Objects.requireNonNullElse(run, Long.toString(id));
    }

    Grants grants() {
        return document.grants();
    }

    boolean sameAs(Copy other) {
        return Objects.equals(text, other.text)
                && Objects.equals(run, other.run)
                && Objects.equals(grants().problem(), other.grants().problem());
    }

    /** An edit of a grant that only the other copy holds is an addition here. Untouched, the text stays as it is. */
    Copy with(List<Change> changes, Grants shown) {
        List<Change> own = changes.stream()
                .map(change -> change instanceof Change.Replace(Side side, Member before, Member after)
                                && holds(shown, side, before)
                                && !holds(grants(), side, before)
                        ? new Change.Add(side, after)
                        : change)
                .toList();
        if (grants().effective(own).isEmpty()) {
            return this;
        }
        GrantDocument edited = document.with(own);
        return new Copy(id, run, thread, edited.write(), edited);
    }

    private static boolean holds(Grants grants, Side side, Member member) {
        return member instanceof Grant grant
                ? grants.holds(side, grant.entry())
                : grants.members(side).contains(member);
    }
}

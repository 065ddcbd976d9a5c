package countersign.history.sloth;

import countersign.grant.Change;
import countersign.grant.Grant;
import countersign.grant.Grants;
import countersign.grant.Scope;
import countersign.grant.Side;
import countersign.grant.StoreFailure;
import countersign.history.db.Sql;
import countersign.text.Words;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The grants of one Gaunt Sloth conversation. A write changes both copies or neither, and only what was last seen. */
final class SlothDocument implements Watched {
    private static final String CHANGED =
            "Another program changed this conversation's grants since they were read. Nothing was saved: look at them again.";

    private final StoreFiles files;
    private final RecordFiles records;
    private final long id;
    private final Revocations revocations;
    private @Nullable Copies seen;

    SlothDocument(StoreFiles files, RecordFiles records, long id, Revocations revocations) {
        this.files = files;
        this.records = records;
        this.id = id;
        this.revocations = revocations;
    }

    @Override
    public synchronized Grants read() {
        try {
            seen = load();
            return seen.grants();
        } catch (StoreFailure e) {
            return Grants.unreadable(e.getMessage());
        }
    }

    @Override
    public synchronized List<Change> apply(List<Change> changes) {
        List<Change> storable = Storable.all(changes, Scope.SESSION);
        Copies before = lastSeen();
        List<Change> made = before.grants().effective(storable);
        Copies after = files.write(tables -> write(tables, before, storable));
        seen = after;
        revocations.note(files.place(after.index().key()), made);
        confirm(after);
        return made;
    }

    @Override
    public synchronized List<Grant> returned() {
        Copies copies = lastSeen();
        return revocations.among(
                files.place(copies.index().key()), copies.grants().on(Side.ALLOW));
    }

    private Copies lastSeen() {
        if (seen == null) {
            seen = load();
        }
        return seen;
    }

    private Copies load() {
        return records.read(files.read(this::indexCopy));
    }

    private Copy indexCopy(Tables tables) {
        return tables.sql()
                .first("SELECT " + Copy.COLUMNS + " FROM " + tables.conversations() + " WHERE id = ?", Copy::read, id)
                .orElseThrow(() -> new StoreFailure(files.path() + " has no conversation " + id + "."));
    }

    private Copies write(Tables tables, Copies before, List<Change> changes) {
        if (!tables.keepGrants()) {
            throw new StoreFailure(
                    files.path() + " was written by a Gaunt Sloth that kept no grants, so there are none to edit.");
        }
        if (before.problem() != null) {
            throw new StoreFailure(before.problem() + " Nothing was saved.");
        }
        Sql sql = tables.sql();
        String thread = indexCopy(tables).thread();
        Path record = thread == null ? null : records.existing(thread);
        if (record != null) {
            sql.update("ATTACH DATABASE ? AS record", Sql.uri(record) + "?mode=rw");
        }
        return sql.transaction(() -> {
            Markers.refuseWriting(files.path());
            Copy index = indexCopy(tables);
            if (!Objects.equals(index.thread(), thread)
                    || !before.sameAs(new Copies(
                            index, record == null ? index : RecordFiles.checked(sql, "record", record, index)))) {
                throw new StoreFailure(CHANGED);
            }
            Copies after = before.with(changes);
            if (!after.sameAs(before)) {
                update(sql, "main.conversations", after.index());
                if (record != null) {
                    update(sql, "record.conversation_records", after.record());
                }
            }
            return after;
        });
    }

    private void update(Sql sql, String table, Copy copy) {
        int rows = sql.update("UPDATE " + table + " SET grants = ? WHERE id = ?", copy.text(), id);
        if (rows != 1) {
            throw new StoreFailure(
                    "The edit would have changed " + Words.count(rows, "row") + " in place of one. Nothing was saved.");
        }
    }

    /** A rebuild takes no lock, so one that began before the commit may replace the index after it. */
    private void confirm(Copies written) {
        try {
            Markers.refuseWriting(files.path());
            if (!load().sameAs(written)) {
                throw new StoreFailure("Another program wrote these grants straight afterwards.");
            }
        } catch (StoreFailure e) {
            throw new StoreFailure("The change was saved, but may not have lasted. " + e.getMessage(), e);
        }
    }
}

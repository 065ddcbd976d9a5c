package countersign.gate;

import countersign.call.ConversationId;
import countersign.grant.Change;
import countersign.grant.Dialect;
import countersign.grant.GrantDocument;
import countersign.grant.GrantStore;
import countersign.grant.Grants;
import countersign.grant.StoreFailure;
import countersign.history.ConversationTable;
import countersign.history.ConversationTable.Revision;
import countersign.history.ConversationTable.Stored;
import countersign.history.Sql;
import countersign.match.Origin;
import countersign.match.Rule;
import countersign.match.RuleSet;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A conversation's document: what the database holds, with any changes that it would not take laid over it. */
public final class ConversationGrants implements GrantStore {
    /** The change holds for as long as the console runs, but did not reach the disk. */
    public static final class Unsaved extends StoreFailure {
        Unsaved(StoreFailure cause) {
            super(cause.getMessage() + " The change holds for now, but will not survive a restart.", cause);
        }
    }

    private final ConversationTable table;
    private final ConversationId id;
    private final Path project;
    private final List<Change> unsaved = new ArrayList<>();
    private Revision revision = Revision.ABSENT;
    private Grants stored = Grants.NONE;
    private Grants current = Grants.NONE;
    private RuleSet rules = RuleSet.EMPTY;

    ConversationGrants(ConversationTable table, ConversationId id, Path project, Optional<Stored> found) {
        this.table = table;
        this.id = id;
        this.project = project;
        found.ifPresent(this::adopt);
    }

    @Override
    public synchronized Grants read() {
        refresh();
        return current;
    }

    /** Throws {@link Unsaved} if the change is in force but not on disk. */
    @Override
    public synchronized List<Change> apply(List<Change> changes) {
        try {
            ConversationTable.Saved saved = table.change(
                    id,
                    project,
                    Stream.concat(unsaved.stream(), changes.stream()).toList());
            List<Change> made = unsaved.isEmpty() ? saved.made() : current.effective(changes);
            unsaved.clear();
            adopt(saved.stored());
            return made;
        } catch (Sql.Failure e) {
            refresh();
            // A revoke counts even if its grant is out of sight, as every allow is while the database cannot be read.
            changes.stream().filter(Change.Remove.class::isInstance).forEach(unsaved::add);
            for (Change change : current.effective(changes)) {
                // As a removal and an addition, which apply to whatever the document holds by the next write.
                change.removed().ifPresent(grant -> unsaved.add(new Change.Remove(change.side(), grant)));
                change.added().ifPresent(grant -> unsaved.add(new Change.Add(change.side(), grant)));
            }
            rebuild();
            throw new Unsaved(e);
        }
    }

    synchronized RuleSet rules() {
        refresh();
        return rules;
    }

    synchronized void dropUnsaved() {
        unsaved.clear();
        rebuild();
    }

    synchronized boolean hasUnsaved() {
        return !unsaved.isEmpty();
    }

    /** One indexed read while nothing has changed; this is what makes a revoke by another process hold at once. */
    private void refresh() {
        try {
            if (!table.revision(id).equals(revision)) {
                adopt(table.find(id)
                        .orElse(new Stored(
                                Revision.ABSENT, project, null, GrantDocument.read(null, Dialect.COUNTERSIGN))));
            }
        } catch (StoreFailure e) {
            // Any of the allows may have been revoked since. The refusals are safe to keep.
            revision = new Revision(-1, 0);
            stored = new Grants(List.of(), stored.deny(), e.getMessage());
            rebuild();
        }
    }

    private void adopt(Stored row) {
        revision = row.revision();
        stored = row.document().grants();
        rebuild();
    }

    private void rebuild() {
        current = unsaved.isEmpty() ? stored : stored.with(unsaved);
        rules = RuleSet.of(Rule.allOf(Origin.CONVERSATION, current));
    }
}

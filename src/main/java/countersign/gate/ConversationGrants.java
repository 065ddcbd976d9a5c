package countersign.gate;

import countersign.call.ConversationId;
import countersign.grant.Change;
import countersign.grant.Grants;
import countersign.grant.Side;
import countersign.grant.StoreFailure;
import countersign.history.conversations.ConversationTable;
import countersign.history.conversations.ConversationTable.Revision;
import countersign.history.conversations.ConversationTable.Stored;
import countersign.history.db.Sql;
import countersign.policy.Layer;
import countersign.policy.Origin;
import countersign.policy.Rule;
import countersign.policy.RuleSet;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A conversation's document: what the database holds, with any changes that it would not take laid over it. */
public final class ConversationGrants implements Layer {
    /** The change is in force but did not reach the disk. It is tried again until it does. */
    public static final class Unsaved extends StoreFailure {
        static final String WARNING =
                " The change holds, and is saved as soon as that ends. Until then it will not survive a restart.";

        Unsaved(StoreFailure cause) {
            super(cause.getMessage() + WARNING, cause);
        }
    }

    private static final Revision UNKNOWN = new Revision(0, -1, 0);

    private final ConversationTable table;
    private final ConversationId id;
    private final Path project;
    private final List<Change> unsaved = new ArrayList<>();
    private Revision revision = UNKNOWN;
    private int generation;
    private boolean everRead;
    private Grants stored = Grants.NONE;
    private Grants current = Grants.NONE;
    private RuleSet rules = RuleSet.EMPTY;

    ConversationGrants(ConversationTable table, ConversationId id, Path project) {
        this.table = table;
        this.id = id;
        this.project = project;
    }

    @Override
    public synchronized Grants read() {
        refresh();
        return current;
    }

    /** Throws {@link Unsaved} if the change is in force but not on disk. */
    @Override
    public synchronized List<Change> apply(List<Change> changes) {
        // First, so that a refusal that these changes lift is not carried into a new file after them.
        refresh();
        try {
            ConversationTable.Saved saved = table.change(
                    id,
                    project,
                    Stream.concat(unsaved.stream(), changes.stream()).toList());
            List<Change> made = unsaved.isEmpty() ? saved.made() : current.effective(changes);
            unsaved.clear();
            adopt(Optional.of(saved.stored()));
            return made;
        } catch (Sql.Failure e) {
            List<Change> effective = current.effective(changes);
            // A revoke counts even if its grant is out of sight, as every allow is while the database cannot be read.
            changes.stream().filter(Change.Remove.class::isInstance).forEach(unsaved::add);
            for (Change change : effective) {
                // As a removal and an addition, which apply to whatever the document holds by the next write.
                change.removed().ifPresent(grant -> unsaved.add(new Change.Remove(change.side(), grant)));
                change.added().ifPresent(grant -> unsaved.add(new Change.Add(change.side(), grant)));
            }
            rebuild();
            throw new Unsaved(e);
        }
    }

    /** Why nothing is allowed unasked in a conversation whose row cannot be read. */
    static String doubt(@Nullable String cause) {
        return "This conversation's refusals cannot be checked: " + cause;
    }

    @Override
    public Origin origin() {
        return Origin.CONVERSATION;
    }

    @Override
    public synchronized RuleSet rules() {
        refresh();
        return rules;
    }

    /** Throws {@link Unsaved} if the database still will not take the changes. */
    synchronized void save() {
        if (hasUnsaved()) {
            apply(List.of());
        }
    }

    /** Has the known refusals written again, if the database is no longer the file that they were read from. */
    synchronized void keepRefusals() {
        int now = table.generation();
        if (generation != now) {
            generation = now;
            unsaved.addAll(
                    0,
                    stored.deny().stream()
                            .map(refusal -> new Change.Add(Side.DENY, refusal))
                            .toList());
        }
    }

    synchronized void dropUnsaved() {
        unsaved.clear();
        revision = UNKNOWN;
        stored = Grants.NONE;
        rebuild();
    }

    synchronized boolean hasUnsaved() {
        return !unsaved.isEmpty();
    }

    /** One indexed read while nothing has changed; this is what makes a revoke by another process hold at once. */
    private void refresh() {
        try {
            if (!table.revision(id).equals(revision)) {
                adopt(table.find(id));
            }
        } catch (StoreFailure e) {
            // Any of the allows may have been revoked since. The refusals are safe to keep.
            revision = UNKNOWN;
            stored = new Grants(List.of(), stored.deny(), e.getMessage());
            rebuild();
        }
    }

    /** Takes the row as it was just read, if the conversation has one. */
    synchronized void adopt(Optional<Stored> row) {
        keepRefusals();
        revision = row.map(Stored::revision).orElse(Revision.ABSENT);
        stored = row.map(found -> found.document().grants()).orElse(Grants.NONE);
        everRead = true;
        rebuild();
    }

    private void rebuild() {
        current = unsaved.isEmpty() ? stored : stored.with(unsaved);
        rules = everRead
                ? RuleSet.of(Rule.allOf(Origin.CONVERSATION, current))
                : new RuleSet(Rule.allOf(Origin.CONVERSATION, current), doubt(stored.problem()));
    }
}

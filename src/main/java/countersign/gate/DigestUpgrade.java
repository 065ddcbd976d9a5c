package countersign.gate;

import static java.util.Objects.requireNonNull;

import countersign.call.ConversationId;
import countersign.call.DigestKey;
import countersign.grant.Change;
import countersign.grant.Entry;
import countersign.grant.EntryJson;
import countersign.grant.Grant;
import countersign.grant.Grants;
import countersign.grant.Side;
import countersign.grant.StoreFailure;
import countersign.history.calls.GrantRecords;
import countersign.history.calls.RuleId;
import countersign.history.conversations.ConversationTable;
import countersign.history.db.Database;
import countersign.policy.Origin;
import countersign.policy.Rule;
import countersign.project.DigestKeyFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;
import tools.jackson.databind.node.ObjectNode;

/**
 * Keys the digests that were stored before there was a key. A store is upgraded before its grants are first used or
 * shown, so that no revoke can name a grant that has just been replaced. A grant that cannot be written goes on as it is.
 */
final class DigestUpgrade {
    private final DigestKeyFile keys;
    private final Database database;

    DigestUpgrade(DigestKeyFile keys, Database database) {
        this.keys = keys;
        this.database = database;
    }

    /** Returns whether the row may have changed. */
    boolean conversation(ConversationId id, Path project, Grants grants) {
        List<Change> upgrades = upgrades(grants);
        try {
            if (!upgrades.isEmpty()) {
                new ConversationTable(database).change(id, project, upgrades);
                keepRecords(Origin.CONVERSATION, upgrades, rule -> RuleId.of(rule, id, project));
            }
        } catch (StoreFailure e) {
            // It is tried again at the next start.
        }
        return !upgrades.isEmpty();
    }

    void project(Path root, Grants grants, Consumer<List<Change>> writer) {
        List<Change> upgrades = upgrades(grants);
        try {
            if (!upgrades.isEmpty()) {
                writer.accept(upgrades);
                keepRecords(Origin.PROJECT, upgrades, rule -> RuleId.of(rule, root));
            }
        } catch (StoreFailure e) {
            // It is tried again when the list changes, and at the next start.
        }
    }

    private List<Change> upgrades(Grants grants) {
        List<Change> upgrades = new ArrayList<>();
        for (Side side : Side.granted()) {
            for (Grant grant : grants.on(side)) {
                Entry entry = grant.entry();
                // One without a preview was written by hand, and stays as it was written.
                if (entry.matcher() == Entry.Match.SHA256
                        && !DigestKey.isKeyed(entry.pattern())
                        && grant.preview() != null) {
                    keys.stored().ifPresent(key -> upgrades.add(new Change.Replace(side, grant, keyed(grant, key))));
                }
            }
        }
        return upgrades;
    }

    private static Grant keyed(Grant grant, DigestKey key) {
        ObjectNode entry = EntryJson.write(grant.entry())
                .put("pattern", key.keyed(grant.entry().pattern()));
        return grant.withEntry(EntryJson.read(entry)).withPreview(requireNonNull(grant.preview()));
    }

    /** A rule's id in the record follows from its entry. */
    private void keepRecords(Origin origin, List<Change> upgrades, ToLongFunction<Rule> id) {
        for (Change change : upgrades) {
            new GrantRecords(database)
                    .renumber(
                            id.applyAsLong(Rule.of(
                                    origin, change.side(), change.removed().orElseThrow())),
                            id.applyAsLong(Rule.of(
                                    origin, change.side(), change.added().orElseThrow())));
        }
    }
}

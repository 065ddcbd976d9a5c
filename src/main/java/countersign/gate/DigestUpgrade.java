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
import countersign.policy.OldSecrets;
import countersign.policy.Origin;
import countersign.policy.Rule;
import countersign.project.DigestKeyFile;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;
import tools.jackson.databind.node.ObjectNode;

/**
 * Keys the digests that were stored before there was a key, and puts such digests in the place of the entries that show a
 * secret. A store is upgraded before its grants are first used or shown, so that no revoke can name a grant that has just
 * been replaced. A grant that cannot be written goes on as it is.
 */
final class DigestUpgrade {
    private static final int MAX_REMEMBERED = 100_000;

    private final DigestKeyFile keys;
    private final Database database;
    /** A later grant was masked by today's rules when it was made. */
    private final Instant maskedSince;
    /** A list is offered again at each change, and reading a command takes time. */
    private final Set<Grant> clean = ConcurrentHashMap.newKeySet();

    private volatile boolean unfinished;

    DigestUpgrade(DigestKeyFile keys, Database database, Instant maskedSince) {
        this.maskedSince = maskedSince;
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
            unfinished = true;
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

    /** Whether a grant that needs an upgrade may have been left without. */
    boolean isUnfinished() {
        return unfinished;
    }

    private List<Change> upgrades(Grants grants) {
        List<Change> upgrades = new ArrayList<>();
        for (Side side : Side.granted()) {
            Set<Entry> seen = new HashSet<>();
            for (Grant grant : grants.on(side)) {
                // One replacement takes every copy, and a second would fail.
                if (!seen.add(grant.entry())) {
                    continue;
                }
                Grant masked = withoutSecrets(grant, side);
                Entry entry = masked.entry();
                // One without a preview was written by hand, and stays as it was written.
                if (entry.matcher() == Entry.Match.SHA256
                        && !DigestKey.isKeyed(entry.pattern())
                        && masked.preview() != null) {
                    keys.stored()
                            .ifPresentOrElse(
                                    key -> upgrades.add(new Change.Replace(side, grant, keyed(masked, key))),
                                    () -> unfinished = true);
                } else if (!masked.equals(grant)) {
                    upgrades.add(new Change.Replace(side, grant, masked));
                }
            }
        }
        return upgrades;
    }

    /** One without a time was written by hand. */
    private Grant withoutSecrets(Grant grant, Side side) {
        Instant made = grant.grantedAt();
        if (made == null || !made.isBefore(maskedSince) || clean.contains(grant)) {
            return grant;
        }
        Grant masked = OldSecrets.inGrant(grant, side);
        if (clean.size() > MAX_REMEMBERED) {
            clean.clear();
        }
        if (masked.equals(grant)) {
            clean.add(grant);
        }
        return masked;
    }

    private static Grant keyed(Grant grant, DigestKey key) {
        ObjectNode entry = EntryJson.write(grant.entry())
                .put("pattern", key.keyed(grant.entry().pattern()));
        return grant.withEntry(EntryJson.read(entry)).withPreview(requireNonNull(grant.preview()));
    }

    /** A rule's id in the record follows from its entry. */
    private void keepRecords(Origin origin, List<Change> upgrades, ToLongFunction<Rule> id) {
        var records = new GrantRecords(database);
        for (Change change : upgrades) {
            Rule before = Rule.of(origin, change.side(), change.removed().orElseThrow());
            Rule after = Rule.of(origin, change.side(), change.added().orElseThrow());
            records.renumber(id.applyAsLong(before), id.applyAsLong(after));
            if (!after.text().equals(before.text())) {
                records.reword(id.applyAsLong(after), after.text());
            }
        }
    }
}

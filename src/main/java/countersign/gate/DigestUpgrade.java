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
import countersign.history.recording.Remasking;
import countersign.policy.OldSecrets;
import countersign.policy.Origin;
import countersign.policy.Rule;
import countersign.project.CheckedGrants;
import countersign.project.DigestKeyFile;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/**
 * Keys the digests that were stored before there was a key, and puts such digests in the place of the entries that show a
 * secret. A store is upgraded before its grants are first used or shown, so that no revoke can name a grant that has just
 * been replaced. A grant that cannot be written goes on as it is.
 */
final class DigestUpgrade {
    private static final int MAX_REMEMBERED = 100_000;

    private final DigestKeyFile keys;
    private final CheckedGrants checked;
    private final Database database;
    /** A later grant was masked by today's rules when it was made. */
    private final Instant maskedSince;
    /** A list is offered again at each change, and reading a command takes time. */
    private final Set<Grant> clean = ConcurrentHashMap.newKeySet();

    private volatile boolean unfinished;

    DigestUpgrade(DigestKeyFile keys, CheckedGrants checked, Database database) {
        this.keys = keys;
        this.checked = checked;
        this.database = database;
        if (!database.durable()) {
            // Without a history, only the key can tell the next start that this version has run.
            var _ = keys.get();
        }
        // 0.1.0 had no key.
        this.maskedSince = Stream.of(Remasking.doneAt(database), keys.madeAt())
                .flatMap(Optional::stream)
                .min(Comparator.naturalOrder())
                .orElseGet(Instant::now);
    }

    Instant maskedSince() {
        return maskedSince;
    }

    /** Returns whether the row may have changed. */
    boolean conversation(ConversationId id, Path project, Grants grants) {
        List<Change> upgrades = upgrades(grants, true);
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

    /** A shared list keeps its secrets: git has them already, and a digest would match in no other person's home. */
    void project(Path root, Grants grants, boolean shared, Consumer<List<Change>> writer) {
        List<Change> upgrades = upgrades(grants, !shared);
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

    private List<Change> upgrades(Grants grants, boolean mask) {
        List<Change> upgrades = new ArrayList<>();
        for (Side side : Side.granted()) {
            Map<Grant, Grant> withoutSecrets = mask ? withoutSecrets(grants.on(side), side) : Map.of();
            Set<Entry> seen = new HashSet<>();
            for (Grant grant : grants.on(side)) {
                // One replacement takes every copy, and a second would fail.
                if (!seen.add(grant.entry())) {
                    continue;
                }
                Grant masked = withoutSecrets.getOrDefault(grant, grant);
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

    /** What takes the place of each old grant that shows a secret. */
    private Map<Grant, Grant> withoutSecrets(List<Grant> grants, Side side) {
        List<Grant> old = grants.stream().filter(this::isOld).toList();
        if (clean.containsAll(old)) {
            return Map.of();
        }
        if (clean.size() > MAX_REMEMBERED) {
            clean.clear();
        }
        boolean known = checked.has(old);
        Map<Grant, Grant> replacements = new HashMap<>();
        for (Grant grant : old) {
            Grant masked = known || clean.contains(grant) ? grant : OldSecrets.inGrant(grant, side);
            if (masked.equals(grant)) {
                clean.add(grant);
            } else {
                replacements.put(grant, masked);
            }
        }
        if (!known && replacements.isEmpty()) {
            checked.add(old);
        }
        return replacements;
    }

    /** One without a time was written by hand. */
    private boolean isOld(Grant grant) {
        Instant made = grant.grantedAt();
        return made != null && made.isBefore(maskedSince);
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

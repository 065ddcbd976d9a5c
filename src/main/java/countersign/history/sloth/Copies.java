package countersign.history.sloth;

import countersign.grant.Change;
import countersign.grant.Entry;
import countersign.grant.Grant;
import countersign.grant.GrantDocument;
import countersign.grant.Grants;
import countersign.grant.Side;
import countersign.text.Words;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A conversation's grants as the index has them, which is what Gaunt Sloth loads, and as its record file has them,
 * which is what a rebuild restores. Where there is no record file, both are the same copy.
 */
record Copies(Copy index, Copy record) {
    /** The index's grants, then those that only the record holds. */
    GrantDocument merged() {
        if (index.sameAs(record)) {
            return index.document();
        }
        return index.document()
                .with(Side.granted().stream()
                        .flatMap(side ->
                                record.grants().on(side).stream().<Change>map(grant -> new Change.Add(side, grant)))
                        .toList());
    }

    Grants grants() {
        Grants merged = merged().grants();
        return new Grants(merged.allow(), merged.deny(), problem());
    }

    @Nullable
    String problem() {
        String inIndex = index.grants().problem();
        String inRecord = record.grants().problem();
        return inIndex != null || inRecord == null ? inIndex : "In the record file: " + inRecord;
    }

    @Nullable
    String warning() {
        if (index.sameAs(record) || record.grants().problem() != null) {
            return null;
        }
        long returning = onlyIn(record, index);
        long leaving = onlyIn(index, record);
        return returning + leaving == 0
                ? null
                : "The index and the record file disagree: a rebuild would bring back %s and drop %s. All are shown."
                        .formatted(Words.count(returning, "grant"), Words.count(leaving, "grant"));
    }

    boolean sameAs(Copies other) {
        return index.sameAs(other.index) && record.sameAs(other.record);
    }

    /** Each copy is edited on its own, so an edit never puts into force a grant that only the record held. */
    Copies with(List<Change> changes) {
        Grants shown = grants();
        return new Copies(index.with(changes, shown), record.with(changes, shown));
    }

    private static long onlyIn(Copy one, Copy other) {
        long count = 0;
        for (Side side : Side.granted()) {
            Set<Entry> entries =
                    other.grants().on(side).stream().map(Grant::entry).collect(Collectors.toSet());
            count += one.grants().on(side).stream()
                    .filter(grant -> !entries.contains(grant.entry()))
                    .count();
        }
        return count;
    }
}

package countersign.ui.conversations;

import countersign.grant.Change;
import countersign.grant.EntryText;
import countersign.grant.Grant;
import countersign.grant.GrantStore;
import countersign.text.Visible;
import countersign.text.Words;
import java.util.List;
import java.util.stream.Collectors;

/** Allow grants that were revoked here and are in {@code store} again. {@code place} names the store for the person. */
record Returned(String place, GrantStore store, List<Grant> grants) {
    private static final int MAX_NAMED = 3;

    String text() {
        String named = grants.stream()
                .limit(MAX_NAMED)
                .map(grant -> Visible.line(EntryText.subject(grant), 60))
                .collect(Collectors.joining(", ", "", grants.size() > MAX_NAMED ? ", …" : "."));
        return "Gaunt Sloth wrote %s back to %s: %s Quit it first, or it may do so again."
                .formatted(Words.count(grants.size(), "revoked grant"), place, named);
    }

    List<Change> revocation() {
        return Change.revoking(grants);
    }
}

package countersign.editor;

import countersign.grant.Change;
import countersign.grant.GrantStore;
import countersign.policy.Origin;
import java.util.List;

/** Changes to one store. */
public record Step(Origin origin, GrantStore store, List<Change> changes) {
    Step inverse() {
        return new Step(
                origin, store, changes.reversed().stream().map(Change::inverse).toList());
    }
}

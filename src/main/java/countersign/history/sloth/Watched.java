package countersign.history.sloth;

import countersign.grant.Grant;
import countersign.grant.GrantStore;
import java.util.List;

/** Grants that a running Gaunt Sloth also holds in memory, and may write back at any time. */
sealed interface Watched extends GrantStore permits SlothDocument, SlothLists {
    /** The revoked allow grants among those last read. */
    List<Grant> returned();
}

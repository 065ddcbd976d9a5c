package countersign.policy;

import countersign.grant.GrantStore;
import java.util.List;
import java.util.Optional;

/** A place where rules are kept, as one of the ordered list by which a call is decided. Its methods may touch the disk. */
public interface Layer extends GrantStore {
    Origin origin();

    /** What is in force now: the same instance for as long as nothing changes. */
    RuleSet rules();

    static Optional<Layer> find(List<Layer> layers, Origin origin) {
        return layers.stream().filter(layer -> layer.origin() == origin).findFirst();
    }
}

package countersign.grant;

import java.util.List;

/** A place where grants are kept. Both methods may touch the disk. */
public interface GrantStore {
    /** What the store holds now. Never throws: damage reads as no grants, with its cause. */
    Grants read();

    /**
     * Makes the changes, and returns once they are on disk.
     *
     * @return the changes that made a difference
     * @throws StoreFailure naming the cause
     */
    List<Change> apply(List<Change> changes);

    /** The one change that may be made without the person, since it can only take allow grants away. */
    default List<Change> revoke(List<Grant> grants) {
        return apply(Change.revoking(grants));
    }
}

package countersign.project.lists;

import countersign.grant.Change;
import countersign.grant.Grants;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/** Brings grants that an earlier version stored up to date, as soon as the console reads them. */
@FunctionalInterface
public interface ListUpgrade {
    /** {@code writer} makes changes to the lists of the project at {@code root}, or throws {@link StoreFailure}. Git sees {@code shared} lists. */
    void offer(Path root, Grants grants, boolean shared, Consumer<List<Change>> writer);
}

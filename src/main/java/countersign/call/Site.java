package countersign.call;

import java.nio.file.Path;
import java.util.List;

/**
 * Where a call is made.
 *
 * @param cwd the agent's working folder, absolute
 * @param roots the folders that count as the project, links resolved: its root first, then the linked worktree that
 *     the agent works in, if any
 */
public record Site(Path cwd, List<Path> roots) {
    public Path project() {
        return roots.getFirst();
    }
}

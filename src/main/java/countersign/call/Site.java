package countersign.call;

import java.io.File;
import java.nio.file.Path;
import java.util.List;

/**
 * Where a call is made.
 *
 * @param cwd the agent's working folder, absolute
 * @param roots the folders that count as the project, links resolved: its root first, then the linked worktree that
 *     the agent works in, if any
 * @param windows whether an agent's shell is PowerShell or cmd unless its tool says otherwise
 */
public record Site(Path cwd, List<Path> roots, boolean windows) {
    public Site(Path cwd, List<Path> roots) {
        this(cwd, roots, File.separatorChar == '\\');
    }

    public Path project() {
        return roots.getFirst();
    }
}

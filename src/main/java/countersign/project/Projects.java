package countersign.project;

import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** The lists of each project, opened once so that everything in this process edits them in turn. */
public final class Projects {
    private final Home home;
    private final Consumer<String> problems;
    private final Map<Path, ProjectLists> open = new ConcurrentHashMap<>();

    public Projects(Home home, Consumer<String> problems) {
        this.home = home;
        this.problems = problems;
    }

    public ProjectLists at(Path root) {
        return open.computeIfAbsent(root, _ -> new ProjectLists(home, root, problems));
    }
}

package countersign.project;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Stream;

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

    /** Those opened in this run, and those in which the person ever made or accepted a grant. */
    public List<Path> known() {
        return Stream.concat(open.keySet().stream(), Acceptances.projects(home).stream())
                .distinct()
                .toList();
    }
}

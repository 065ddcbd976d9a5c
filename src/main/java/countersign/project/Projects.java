package countersign.project;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** The lists of each project, opened once so that everything in this process edits them in turn. */
public final class Projects {
    private final Home home;
    private final Problems problems;
    private final boolean owner;
    private final Map<Path, ProjectLists> open = new ConcurrentHashMap<>();

    /** For looking only. */
    public Projects(Home home, Problems problems) {
        this(home, problems, false);
    }

    private Projects(Home home, Problems problems, boolean owner) {
        this.home = home;
        this.problems = problems;
        this.owner = owner;
    }

    /** Only these end the acceptance of an entry that is gone. Any others could catch an edit half way. */
    public static Projects ofConsole(Home home, Problems problems) {
        return new Projects(home, problems, true);
    }

    /** Notices a repair, or an entry deleted by hand, without waiting for a call. */
    public void recheck() {
        open.values().forEach(ProjectLists::recheck);
    }

    public ProjectLists at(Path root) {
        return open.computeIfAbsent(root, _ -> new ProjectLists(home, root, problems, owner));
    }

    /** Those opened in this run, and those in which the person ever made or accepted a grant. */
    public List<Path> known() {
        return Stream.concat(open.keySet().stream(), Acceptances.projects(home).stream())
                .distinct()
                .toList();
    }
}

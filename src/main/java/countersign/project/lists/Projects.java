package countersign.project.lists;

import countersign.call.Checkout;
import countersign.project.Home;
import countersign.project.Problems;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The lists of each project, opened once so that everything in this process edits them in turn. */
public final class Projects {
    /** A project that no agent has worked in since the start is looked at only in every so many rounds. */
    private static final int IDLE_ROUNDS = 10;

    private final Home home;
    private final Problems problems;
    private final @Nullable ListUpgrade upgrade;
    private final Map<Path, ProjectLists> open = new ConcurrentHashMap<>();

    private int rounds;

    /** For looking only. */
    public Projects(Home home, Problems problems) {
        this(home, problems, null);
    }

    private Projects(Home home, Problems problems, @Nullable ListUpgrade upgrade) {
        this.home = home;
        this.problems = problems;
        this.upgrade = upgrade;
    }

    /** Only the console's lists {@link ProjectLists#follow follow} each change by themselves. Another process could see an edit half made. */
    public static Projects ofConsole(Home home, Problems problems, ListUpgrade upgrade) {
        return new Projects(home, problems, upgrade);
    }

    /** Notices a repair, a lost list or an entry deleted by hand, without waiting for a call. For one thread. */
    public void recheck() {
        boolean all = ++rounds % IDLE_ROUNDS == 0;
        open.values().stream().filter(lists -> all || lists.isInUse()).forEach(ProjectLists::recheck);
    }

    /** Looks at these projects now and from now on, although no agent works in them. */
    public void watch(List<Path> roots) {
        roots.forEach(root -> open(root).recheck());
    }

    public ProjectLists at(Path root) {
        ProjectLists lists = open(root);
        lists.use();
        return lists;
    }

    /** The lists if they have been opened. Unlike {@link #at}, this does not count as work in the project. */
    public Optional<ProjectLists> ifOpen(Path root) {
        return Optional.ofNullable(open.get(root));
    }

    /** Those opened in this run, and those of which the home holds grants or refusals. */
    public List<Path> known() {
        return Stream.of(
                        List.copyOf(open.keySet()),
                        ProjectFiles.projects(home, Acceptances.FOLDER),
                        ProjectFiles.projects(home, RefusalCopy.FOLDER))
                .flatMap(List::stream)
                .distinct()
                .toList();
    }

    /** Whether there is a deny-list, or a copy of one. Opens nothing, so it may be asked of any folder. */
    public boolean mayRefuse(Path root) {
        return Files.exists(root.resolve(ProjectLists.FOLDER).resolve(DenyList.NAME), LinkOption.NOFOLLOW_LINKS)
                || Files.exists(ProjectFiles.of(home, RefusalCopy.FOLDER, root));
    }

    /**
     * The projects besides its {@code own} whose refusals bind a call that works in these folders, whose links are resolved: from each up to its own checkout,
     * and every checkout above that, such as a submodule's parent.
     */
    public List<ProjectLists> around(Collection<Path> folders, Path own) {
        Set<Path> roots = new LinkedHashSet<>();
        Set<Path> checkouts = new LinkedHashSet<>();
        Set<Path> climbed = new HashSet<>();
        for (Path folder : folders) {
            Path above = folder;
            while (above != null && roots.add(above) && !Files.exists(above.resolve(".git"))) {
                above = above.getParent();
            }
            // An empty .git further up, as in a shared temporary folder, makes no project of all that lies below it.
            for (; above != null && climbed.add(above); above = above.getParent()) {
                Path git = above.resolve(".git");
                if (Files.isRegularFile(git)) {
                    checkouts.add(Checkout.around(above).project());
                } else if (Files.exists(git.resolve("HEAD"))) {
                    checkouts.add(above);
                }
            }
        }
        roots.addAll(checkouts);
        roots.remove(own);
        return roots.stream().filter(this::mayRefuse).map(this::open).toList();
    }

    private ProjectLists open(Path root) {
        return open.computeIfAbsent(root, _ -> new ProjectLists(home, root, problems, upgrade));
    }
}

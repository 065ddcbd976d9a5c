package countersign.ui.projects;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import countersign.call.Checkout;
import countersign.gate.Notices;
import countersign.grant.EntryText;
import countersign.grant.Grants;
import countersign.grant.Side;
import countersign.history.conversations.ConversationQueries;
import countersign.history.db.Database;
import countersign.project.Home;
import countersign.project.lists.ProjectLists;
import countersign.project.lists.Projects;
import countersign.project.lists.UserLists;
import countersign.text.Visible;
import countersign.ui.common.Loader;
import countersign.ui.common.Tasks;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.jspecify.annotations.Nullable;

/** The projects that the console knows of, with the state of their lists. */
final class ProjectsViewModel {
    /**
     * @param shared whether git may see the lists; null while there are none
     * @param text what a search looks in: its path and its grants, in lower case
     */
    record Row(
            Path root,
            int allow,
            int deny,
            long waiting,
            int vanished,
            boolean damaged,
            @Nullable Boolean shared,
            Grants grants,
            String text) {}

    /** So many projects are shown first, while any others are still being read. */
    private static final int FIRST_ROWS = 200;

    /** Stands for every project among the roots. It is the folder of those lists. */
    final Path everyProject;

    final ObjectProperty<List<Row>> rows = new SimpleObjectProperty<>(List.of());
    final ObjectProperty<@Nullable Path> selected = new SimpleObjectProperty<>();
    final StringProperty search = new SimpleStringProperty("");

    private final UserLists userLists;
    private final Projects projects;
    private final Database database;
    private final Notices notices;
    private final Tasks tasks;
    private final Loader<List<Row>> loader;

    /** Read apart from the console's own, so that merely listing old projects raises no notices about them. */
    private final Projects quiet;

    private List<Row> all = List.of();

    ProjectsViewModel(
            Home home, UserLists userLists, Projects projects, Database database, Notices notices, Tasks tasks) {
        this.everyProject = UserLists.folder(home);
        this.userLists = userLists;
        this.projects = projects;
        this.database = database;
        this.notices = notices;
        this.tasks = tasks;
        this.quiet = new Projects(home, _ -> {});
        this.loader = tasks.loader(loaded -> {
            boolean partial = all.isEmpty() && loaded.size() >= FIRST_ROWS;
            all = loaded;
            filter(false);
            if (partial) {
                refresh();
            }
        });
        search.subscribe(text -> filter(!text.isBlank()));
    }

    void refresh() {
        Path chosen = selected.get();
        List<Row> earlier = all;
        loader.load(() -> {
            Map<Path, Row> known = earlier.stream().collect(toMap(Row::root, row -> row));
            return roots(chosen)
                    .limit(earlier.isEmpty() ? FIRST_ROWS : Long.MAX_VALUE)
                    .map(root -> row(root, known.get(root)))
                    .sorted(Comparator.comparing((Row row) -> !row.root().equals(everyProject))
                            .thenComparing(row -> row.waiting() == 0 && row.vanished() == 0 && !row.damaged()))
                    .toList();
        });
    }

    String name(Path root) {
        return root.equals(everyProject) ? "Every project" : Visible.line(ProjectLists.name(root), 100);
    }

    Optional<Row> current() {
        return rows.get().stream()
                .filter(row -> row.root().equals(selected.get()))
                .findFirst();
    }

    /** Opens the project around any folder; a linked worktree leads to its repository. */
    void openFolder(Path folder) {
        tasks.read(() -> Checkout.around(folder).project(), this::open, notices::report);
    }

    void open(Path root) {
        selected.set(root);
        search.set("");
        refresh();
    }

    void share(boolean shared) {
        current().ifPresent(row -> tasks.change(() -> projects.at(row.root()).share(shared), this::refresh));
    }

    private void filter(boolean searched) {
        List<String> words =
                List.of(search.get().strip().toLowerCase(Locale.ROOT).split("\\s+"));
        rows.set(all.stream()
                .filter(row -> words.stream().allMatch(row.text()::contains))
                .toList());
        if (selected.get() == null || (searched && current().isEmpty())) {
            // The lists for every project are shown unasked only if they hold something and no project is there to
            // show.
            Stream.concat(
                            rows.get().stream().filter(row -> !row.root().equals(everyProject)),
                            rows.get().stream().filter(row -> row.allow() + row.deny() > 0 || row.damaged()))
                    .findFirst()
                    .ifPresent(row -> selected.set(row.root()));
        }
    }

    private Stream<Path> roots(@Nullable Path chosen) {
        record Named(String name, Path root) {}
        Stream<Path> byName = Stream.of(
                        new ConversationQueries(database).projects(),
                        projects.known(),
                        Stream.ofNullable(chosen).toList())
                .flatMap(List::stream)
                .map(root -> new Named(ProjectLists.name(root), root))
                .sorted(Comparator.comparing(Named::name, String.CASE_INSENSITIVE_ORDER)
                        .thenComparing(Named::root))
                .map(Named::root);
        return Stream.concat(Stream.of(everyProject), byName).distinct();
    }

    private Row row(Path root, @Nullable Row earlier) {
        if (root.equals(everyProject)) {
            Grants own = userLists.read();
            return new Row(
                    root,
                    own.on(Side.ALLOW).size(),
                    own.on(Side.DENY).size(),
                    0,
                    0,
                    own.problem() != null || userLists.rules().doubt() != null,
                    null,
                    own,
                    searchText(name(root), own, earlier));
        }
        ProjectLists lists = projects.ifOpen(root).orElseGet(() -> quiet.at(root));
        Grants grants = lists.read();
        boolean hasLists = !grants.isEmpty() && Files.isDirectory(root.resolve(ProjectLists.FOLDER));
        return new Row(
                root,
                grants.on(Side.ALLOW).size(),
                grants.on(Side.DENY).size(),
                grants.unaccepted(),
                lists.vanished().size(),
                grants.problem() != null || lists.rules().doubt() != null,
                hasLists ? lists.isShared() : null,
                grants,
                searchText(root.toString(), grants, earlier));
    }

    private static String searchText(String name, Grants grants, @Nullable Row earlier) {
        if (earlier != null && earlier.grants().equals(grants)) {
            return earlier.text();
        }
        return Side.granted().stream()
                .flatMap(side -> grants.members(side).stream())
                .flatMap(member -> member.asGrant().stream())
                .map(EntryText::subject)
                .collect(joining("\n", name + "\n", ""))
                .toLowerCase(Locale.ROOT);
    }
}

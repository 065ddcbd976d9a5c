package countersign.ui.projects;

import static java.util.stream.Collectors.joining;

import countersign.call.Checkout;
import countersign.gate.Notices;
import countersign.grant.EntryText;
import countersign.grant.Grant;
import countersign.grant.Grants;
import countersign.grant.Member;
import countersign.grant.Side;
import countersign.history.ConversationQueries;
import countersign.history.Database;
import countersign.project.Home;
import countersign.project.ProjectLists;
import countersign.project.Projects;
import countersign.project.UserLists;
import countersign.text.Visible;
import countersign.ui.common.Loader;
import countersign.ui.common.Tasks;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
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
            String text) {}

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
            all = loaded;
            filter(false);
        });
        search.subscribe(text -> filter(!text.isBlank()));
    }

    void refresh() {
        Path chosen = selected.get();
        loader.load(() -> Stream.of(
                        new ConversationQueries(database).projects(),
                        projects.known(),
                        List.of(everyProject),
                        Stream.ofNullable(chosen).toList())
                .flatMap(List::stream)
                .distinct()
                .map(this::row)
                .sorted(Comparator.comparing((Row row) -> !row.root().equals(everyProject))
                        .thenComparing(row -> row.waiting() == 0 && row.vanished() == 0 && !row.damaged())
                        .thenComparing(row -> ProjectLists.name(row.root()), String.CASE_INSENSITIVE_ORDER)
                        .thenComparing(Row::root))
                .toList());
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
        tasks.read(() -> Checkout.around(folder).project(), this::open, notices::problem);
    }

    void open(Path root) {
        selected.set(root);
        search.set("");
        refresh();
    }

    void share(boolean shared) {
        current()
                .ifPresent(row -> tasks.write(
                        () -> {
                            projects.at(row.root()).share(shared);
                            return shared;
                        },
                        _ -> refresh()));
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

    private Row row(Path root) {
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
                    searchText(name(root), own));
        }
        ProjectLists lists = quiet.at(root);
        Grants grants = lists.read();
        boolean hasLists = !grants.isEmpty() && Files.isDirectory(root.resolve(ProjectLists.FOLDER));
        return new Row(
                root,
                grants.on(Side.ALLOW).size(),
                grants.on(Side.DENY).size(),
                grants.allow().stream()
                        .filter(Member.Unaccepted.class::isInstance)
                        .count(),
                lists.vanished().size(),
                grants.problem() != null || lists.rules().doubt() != null,
                hasLists ? lists.isShared() : null,
                searchText(root.toString(), grants));
    }

    private static String searchText(String name, Grants grants) {
        return Side.granted().stream()
                .flatMap(side -> grants.members(side).stream())
                .flatMap(member -> switch (member) {
                    case Grant grant -> Stream.of(grant);
                    case Member.Unaccepted(Grant grant) -> Stream.of(grant);
                    case Member.Skipped _ -> Stream.<Grant>empty();
                })
                .map(EntryText::subject)
                .collect(joining("\n", name + "\n", ""))
                .toLowerCase(Locale.ROOT);
    }
}

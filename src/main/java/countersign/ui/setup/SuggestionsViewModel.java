package countersign.ui.setup;

import countersign.advice.Suggestion;
import countersign.advice.Suggestions;
import countersign.editor.Edit;
import countersign.editor.Editor;
import countersign.editor.GrantContext;
import countersign.editor.Snapshots;
import countersign.editor.Step;
import countersign.gate.StoredRules;
import countersign.grant.Entry;
import countersign.grant.Side;
import countersign.grant.StoreFailure;
import countersign.history.calls.GrantRecords;
import countersign.history.conversations.ConversationQueries;
import countersign.history.db.Database;
import countersign.policy.Rule;
import countersign.project.Home;
import countersign.project.lists.ProjectLists;
import countersign.ui.common.Latest;
import countersign.ui.common.Loader;
import countersign.ui.common.Navigator;
import countersign.ui.common.Tasks;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.jspecify.annotations.Nullable;

/** The suggestions for one project or for all, the person's ticks, and what came of storing them. */
final class SuggestionsViewModel {
    /** What is on show, which is all that can be stored. {@code project} is empty for every project. */
    record Offer(Optional<Path> project, Suggestions found) {
        List<Suggestion> choices() {
            return found.list().isEmpty() ? found.starters() : found.list();
        }
    }

    /** {@code made} is what an undo takes back. */
    record Receipt(String text, boolean warning, List<Step> made) {
        static final Receipt NONE = new Receipt("", false, List.of());
    }

    final ObjectProperty<List<Path>> projects = new SimpleObjectProperty<>(List.of());
    final ObjectProperty<Optional<Path>> project = new SimpleObjectProperty<>(Optional.empty());
    final ObjectProperty<@Nullable Offer> offer = new SimpleObjectProperty<>();
    final ObjectProperty<Set<List<Entry>>> ticked = new SimpleObjectProperty<>(Set.of());
    final ObjectProperty<Receipt> receipt = new SimpleObjectProperty<>(Receipt.NONE);
    final StringProperty total = new SimpleStringProperty("");
    /** Why there is no offer, if it could not be worked out. */
    final StringProperty failure = new SimpleStringProperty("");

    final BooleanProperty writing = new SimpleBooleanProperty();

    private final Home home;
    private final Database database;
    private final Snapshots snapshots;
    private final Editor editor;
    private final Tasks tasks;
    private final Loader<List<Path>> listing;
    private final Latest searching;
    private final Latest counting;
    private Optional<Path> storedIn = Optional.empty();
    private boolean shown;

    SuggestionsViewModel(Home home, Database database, Snapshots snapshots, Editor editor, Tasks tasks) {
        this.home = home;
        this.database = database;
        this.snapshots = snapshots;
        this.editor = editor;
        this.tasks = tasks;
        this.listing = new Loader<>(tasks, projects::set, failure::set);
        this.searching = new Latest(tasks, failure::set);
        this.counting = new Latest(tasks);
        project.subscribe((_, _) -> {
            ticked.set(Set.of());
            search();
        });
        ticked.subscribe((_, _) -> count());
    }

    /** Out of view, it lets go of the calls that it has read. The ticks stay. */
    void setShown(boolean nowShown) {
        shown = nowShown;
        if (shown) {
            listing.load(() -> new ConversationQueries(database)
                    .projects().stream()
                            .sorted(Comparator.comparing(ProjectLists::name, String.CASE_INSENSITIVE_ORDER))
                            .toList());
        }
        search();
    }

    void tick(Suggestion suggestion, boolean on) {
        Set<List<Entry>> now = new HashSet<>(ticked.get());
        var _ = on ? now.add(suggestion.entries()) : now.remove(suggestion.entries());
        ticked.set(now);
    }

    List<Suggestion> chosen() {
        Offer now = offer.get();
        return now == null
                ? List.of()
                : now.choices().stream()
                        .filter(each -> ticked.get().contains(each.entries()))
                        .toList();
    }

    void store() {
        Offer now = offer.get();
        List<Entry> entries = Suggestions.entries(chosen());
        if (now == null || entries.isEmpty() || writing.get()) {
            return;
        }
        storedIn = now.project();
        GrantContext context = context(storedIn);
        write(
                () -> editor.apply(Edit.allow(snapshots.glance(context), entries)),
                SuggestionText.stored(now.project(), entries),
                null);
    }

    void undo() {
        Receipt last = receipt.get();
        if (!last.made().isEmpty() && !writing.get()) {
            write(() -> editor.undo(last.made()), "Undone. Those grants are gone again.", last.made());
        }
    }

    /** Leads to the first of the grants on the receipt. */
    void showStored(Navigator navigator) {
        Step step = receipt.get().made().getFirst();
        long id = context(storedIn)
                .ruleId(Rule.of(
                        step.origin(),
                        Side.ALLOW,
                        step.changes().getFirst().added().orElseThrow()));
        storedIn.ifPresentOrElse(root -> navigator.showProjectGrant(root, id), () -> navigator.showUserGrant(id));
    }

    private GrantContext context(Optional<Path> where) {
        return where.map(GrantContext::ofProject).orElseGet(() -> GrantContext.ofEveryProject(home));
    }

    /** An undo that fails keeps what it was {@code undoing}, so that it can be tried again. */
    private void write(Supplier<Editor.Result> work, String success, @Nullable List<Step> undoing) {
        writing.set(true);
        tasks.write(
                () -> {
                    Editor.Result result = work.get();
                    if (result.failure() != null) {
                        throw new StoreFailure(result.failure());
                    }
                    return result;
                },
                result -> {
                    writing.set(false);
                    receipt.set(new Receipt(
                            success, false, undoing == null && result.changedAnything() ? result.made() : List.of()));
                    ticked.set(Set.of());
                    search();
                },
                cause -> {
                    writing.set(false);
                    receipt.set(new Receipt(cause, true, undoing == null ? List.of() : undoing));
                });
    }

    private void search() {
        searching.cancel();
        Optional<Path> where = project.get();
        offer.set(null);
        failure.set("");
        count();
        if (shown) {
            // Read apart from the console's own lists, so that looking at old projects raises no notices about them.
            searching.load(
                    () -> new Offer(
                            where,
                            new StoredRules(home, _ -> {}).suggest(new GrantRecords(database), where.orElse(null))),
                    this::present);
        }
    }

    private void present(Offer found) {
        offer.set(found);
        count();
    }

    private void count() {
        counting.cancel();
        Offer now = offer.get();
        List<Suggestion> chosen = chosen();
        if (now == null || chosen.isEmpty() || now.found().list().isEmpty()) {
            total.set("Nothing is granted until you tick it and press the button.");
        } else {
            counting.load(() -> now.found().total(chosen), total::set);
        }
    }
}

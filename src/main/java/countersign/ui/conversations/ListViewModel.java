package countersign.ui.conversations;

import countersign.history.conversations.ConversationFilter;
import countersign.ui.common.Latest;
import countersign.ui.common.Tasks;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.jspecify.annotations.Nullable;

/** The part of a source's conversations that has been loaded, its filters, and the number of the one selected. */
final class ListViewModel {
    /** A refresh reads this many rows at most, however far the person has scrolled. */
    private static final int MAX_REFRESHED = 500;

    private static final int LOOK_AHEAD = 30;

    final ObjectProperty<Source> source;
    final StringProperty search = new SimpleStringProperty("");
    final ObjectProperty<Optional<String>> agent = new SimpleObjectProperty<>(Optional.empty());
    final ObjectProperty<Optional<Path>> project = new SimpleObjectProperty<>(Optional.empty());
    final BooleanProperty withGrants = new SimpleBooleanProperty();
    final ObjectProperty<Source.Choices> choices = new SimpleObjectProperty<>(Source.Choices.NONE);
    final ObjectProperty<Page> page = new SimpleObjectProperty<>(Page.EMPTY);
    final ObjectProperty<@Nullable Long> selected = new SimpleObjectProperty<>();
    final StringProperty problem = new SimpleStringProperty("");

    /** The source and filter that {@link #page} answers; null until the first answer. */
    final ObjectProperty<@Nullable Query> answered = new SimpleObjectProperty<>();

    record Query(Source source, ConversationFilter filter) {}

    private final Latest topRows;
    private final Latest nextRows;
    private final Latest filterChoices;
    private @Nullable Supplier<Page> fetching;

    /** Whether a new search may move the selection to its first result. */
    private boolean selectionFollows;

    ListViewModel(Source first, Tasks tasks) {
        source = new SimpleObjectProperty<>(first);
        topRows = new Latest(tasks);
        nextRows = new Latest(tasks);
        filterChoices = new Latest(tasks);
        Stream.of(search, agent, project, withGrants)
                .forEach(filter -> filter.addListener((_, _, _) -> {
                    selectionFollows = true;
                    refresh();
                }));
    }

    void switchTo(Source next) {
        if (next != source.get()) {
            selected.set(null);
            source.set(next);
            page.set(Page.EMPTY);
            answered.set(null);
            choices.set(Source.Choices.NONE);
            problem.set("");
            agent.set(Optional.empty());
            project.set(Optional.empty());
            refresh();
        }
    }

    /** Selects a conversation whether or not it is among the rows. */
    void reveal(long number) {
        clearFilters();
        selectionFollows = false;
        selected.set(number);
    }

    void clearFilters() {
        search.set("");
        agent.set(Optional.empty());
        project.set(Optional.empty());
        withGrants.set(false);
    }

    void refresh() {
        Query query = query();
        int limit = query.equals(answered.get())
                ? Math.clamp(page.get().rows().size(), Page.SIZE, MAX_REFRESHED)
                : Page.SIZE;
        topRows.load(
                () -> query.source().top(query.filter(), limit),
                () -> query.equals(query()),
                top -> show(query, query.equals(answered.get()) ? page.get().withTop(top) : top, ""),
                cause -> show(query, query.equals(answered.get()) ? page.get() : Page.EMPTY, cause));
    }

    void refreshChoices() {
        Source from = source.get();
        filterChoices.load(from::choices, () -> from == source.get(), choices::set, problem::set);
    }

    /** The row at {@code index} came into view. */
    void reached(int index) {
        Supplier<Page> next = page.get().next();
        if (next != null && !next.equals(fetching) && index >= page.get().rows().size() - LOOK_AHEAD) {
            fetching = next;
            nextRows.load(
                    next,
                    () -> next.equals(page.get().next()),
                    later -> page.set(page.get().followedBy(later)),
                    cause -> {
                        fetching = null;
                        problem.set(cause);
                    });
        }
    }

    /** Takes a row out, and selects the one that takes its place. */
    void remove(long number) {
        int index = page.get().indexOf(number);
        page.set(page.get().without(number));
        List<Row> rows = page.get().rows();
        if (Objects.equals(selected.get(), number)) {
            selected.set(
                    rows.isEmpty()
                            ? null
                            : rows.get(Math.clamp(index, 0, rows.size() - 1)).number());
        }
        refresh();
    }

    private Query query() {
        return new Query(
                source.get(),
                new ConversationFilter(
                        search.get(), agent.get().orElse(null), project.get().orElse(null), withGrants.get()));
    }

    private void show(Query query, Page loaded, String cause) {
        boolean first = answered.get() == null;
        problem.set(cause);
        page.set(loaded);
        if (selected.get() == null || (selectionFollows && loaded.indexOf(selected.get()) < 0)) {
            selected.set(
                    loaded.rows().isEmpty() ? null : loaded.rows().getFirst().number());
        }
        selectionFollows = false;
        answered.set(query);
        if (first) {
            refreshChoices();
        }
    }
}

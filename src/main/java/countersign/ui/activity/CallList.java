package countersign.ui.activity;

import countersign.history.calls.CallFilter;
import countersign.history.calls.CallPage;
import countersign.history.calls.CallQueries;
import countersign.history.calls.RecordedCall;
import countersign.ui.common.Loader;
import countersign.ui.common.Tasks;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** The calls that pass a filter, read from the database as far as the person has scrolled. */
final class CallList {
    static final int PAGE = 200;

    /** Reads fold, so a page may make too few rows to scroll through. Up to this many calls are then read. */
    private static final int LONGEST_START = 2000;

    private static final int ENOUGH_ROWS = 20;

    /** A page, and how many writes imports had made when it was read. */
    private record Read(long imports, CallPage page) {}

    private record Recheck(List<RecordedCall> before, List<RecordedCall> now) {}

    final ObjectProperty<CallPage> page = new SimpleObjectProperty<>(CallPage.EMPTY);
    final ObjectProperty<List<ListRow>> rows = new SimpleObjectProperty<>(List.of());
    final BooleanProperty foldReads = new SimpleBooleanProperty(true);
    final ObjectProperty<@Nullable Long> selected = new SimpleObjectProperty<>();

    /** Calls have come that are held back, because showing them would move what the person is reading. */
    final BooleanProperty hasNewer = new SimpleBooleanProperty();

    final BooleanProperty searching = new SimpleBooleanProperty(true);
    final StringProperty problem = new SimpleStringProperty("");

    private final CallQueries queries;
    private final ObservableValue<Set<Long>> waiting;
    private final Set<Long> unfolded = new HashSet<>();
    private final Loader<Read> start;
    private final Loader<Read> older;
    private final Loader<Read> newest;
    private final Loader<Recheck> recheck;
    private BooleanSupplier atTop = () -> true;
    private CallFilter filter = CallFilter.ALL;

    private long imports;
    private boolean started;
    private int wanted;

    CallList(CallQueries queries, Tasks tasks, ObservableValue<Set<Long>> waiting) {
        this.waiting = waiting;
        this.queries = queries;
        this.start = loader(tasks, this::showFirst);
        this.older = loader(tasks, this::append);
        this.newest = loader(tasks, this::prepend);
        this.recheck = new Loader<>(tasks, this::replace, problem::set);
        page.subscribe(_ -> arrange());
        waiting.subscribe(_ -> arrange());
        foldReads.subscribe(_ -> {
            unfolded.clear();
            arrange();
        });
    }

    /** A run is selected by its newest call. A call that has a row of its own keeps it as further reads come. */
    void select(ListRow row) {
        if (!row.isRun()) {
            unfolded.add(row.newest().id());
        }
        selected.set(row.newest().id());
    }

    /** Gives each call of the run that holds this one a row. */
    void unfold(long id) {
        unfolded.add(id);
        arrange();
    }

    /** The place of the row that holds the selected call, or -1. */
    int selectedRow() {
        Long id = selected.get();
        return IntStream.range(0, rows.get().size())
                .filter(row -> id != null && rows.get().get(row).holds(id))
                .findFirst()
                .orElse(-1);
    }

    /** Tells the list how to find out whether its first call is in view. */
    void setAtTop(BooleanSupplier test) {
        atTop = test;
    }

    /** Starts afresh, at the newest call whose id is below {@code before}. */
    void list(CallFilter wantedCalls, long before) {
        filter = wantedCalls;
        unfolded.clear();
        List.of(start, older, newest).forEach(Loader::abandon);
        started = false;
        wanted = PAGE;
        hasNewer.set(false);
        searching.set(true);
        read(start, before);
    }

    /** The person is near the end of what has been read. */
    void readMore() {
        if (started && !searching.get()) {
            wanted = page.get().calls().size() + PAGE;
            fill();
        }
    }

    /** Takes in new calls. It reads one page, however many have come. */
    void refresh() {
        if (started) {
            read(newest, CallQueries.NEWEST);
        } else if (!problem.get().isEmpty()) {
            list(filter, CallQueries.NEWEST);
        }
    }

    /** Drops the listed calls that have been deleted since they were read. */
    void recheck() {
        List<RecordedCall> listed = page.get().calls();
        recheck.load(() -> new Recheck(listed, queries.reread(listed)));
    }

    private Loader<Read> loader(Tasks tasks, Consumer<CallPage> show) {
        return new Loader<>(
                tasks,
                read -> {
                    problem.set("");
                    if (!started || read.imports() == imports) {
                        imports = read.imports();
                        show.accept(read.page());
                    } else if (atTop.getAsBoolean() && selected.get() == null) {
                        // An import puts calls among those that have been read.
                        list(filter, CallQueries.NEWEST);
                    } else {
                        show.accept(read.page());
                        hasNewer.set(true);
                    }
                },
                cause -> {
                    problem.set(cause);
                    searching.set(false);
                });
    }

    private void read(Loader<Read> loader, long before) {

        CallFilter passing = filter;
        loader.load(() -> new Read(queries.importRevision(), queries.page(passing, before, PAGE)));
    }

    private void showFirst(CallPage first) {
        started = true;
        page.set(first);
        fill();
        // Calls may have been recorded while the first page was read.
        refresh();
    }

    private void append(CallPage next) {
        page.set(page.get().followedBy(next));
        fill();
    }

    private void fill() {
        CallPage now = page.get();
        searching.set(now.hasOlder() && now.calls().size() < Math.max(wanted, startLength(now)));
        if (searching.get()) {
            read(older, now.floor());
        }
    }

    /** What a search finds is shown one by one. */
    private boolean folds() {
        return foldReads.get() && filter.text().isEmpty();
    }

    private void arrange() {
        CallPage now = page.get();
        rows.set(
                folds()
                        ? ListRow.fold(now.calls(), now.hasOlder(), unfolded, waiting.getValue())
                        : now.calls().stream().map(ListRow::of).toList());
    }

    /** How many calls it takes to fill the view. */
    private int startLength(CallPage of) {
        return folds()
                ? IntStream.range(0, of.calls().size())
                        .filter(i -> !ListRow.isQuietRead(of.calls().get(i)))
                        .skip(ENOUGH_ROWS)
                        .map(i -> Math.clamp(i, PAGE, LONGEST_START))
                        .findFirst()
                        .orElse(LONGEST_START)
                : PAGE;
    }

    private void prepend(CallPage fresh) {
        CallPage now = page.get();
        CallPage merged = fresh.followedBy(now);
        merged = merged.first(startLength(merged));
        Long kept = selected.get();
        boolean losesSelection = kept != null && now.indexOf(kept) >= 0 && merged.indexOf(kept) < 0;
        if (atTop.getAsBoolean() && !losesSelection && (kept == null || fresh.floor() <= now.top() + 1)) {
            wanted = PAGE;
            hasNewer.set(false);
            page.set(merged);
            fill();
        } else {
            hasNewer.set(!Set.copyOf(now.calls()).containsAll(fresh.calls()));
        }
    }

    private void replace(Recheck checked) {
        Set<Long> gone = checked.before().stream().map(RecordedCall::id).collect(Collectors.toCollection(HashSet::new));
        Map<Long, RecordedCall> current =
                checked.now().stream().collect(Collectors.toMap(RecordedCall::id, call -> call));
        gone.removeAll(current.keySet());
        page.set(page.get()
                .with(page.get().calls().stream()
                        .filter(call -> !gone.contains(call.id()))
                        .map(call -> current.getOrDefault(call.id(), call))
                        .toList()));
    }
}

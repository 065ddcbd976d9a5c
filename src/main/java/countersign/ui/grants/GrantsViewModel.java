package countersign.ui.grants;

import countersign.editor.GrantContext;
import countersign.editor.Item;
import countersign.editor.Snapshot;
import countersign.editor.Snapshots;
import countersign.grant.Grant;
import countersign.grant.Member;
import countersign.grant.Side;
import countersign.history.calls.GrantRecords;
import countersign.policy.Origin;
import countersign.ui.common.Loader;
import countersign.ui.common.Tasks;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** The rules that apply in one context, which of them are selected, and what can be done with those. */
final class GrantsViewModel {
    final ObjectProperty<@Nullable GrantContext> context = new SimpleObjectProperty<>();
    final ObjectProperty<@Nullable Snapshot> snapshot = new SimpleObjectProperty<>();
    final StringProperty filter = new SimpleStringProperty("");
    final ObjectProperty<Arrangement.Order> order = new SimpleObjectProperty<>(Arrangement.Order.STORED);
    final ObjectProperty<Arrangement.Grouping> grouping = new SimpleObjectProperty<>(Arrangement.Grouping.PLACE);

    /** The lines that pass the filter, as they are listed. */
    final ObjectProperty<Arrangement.@Nullable Listing> listing = new SimpleObjectProperty<>();

    final ObjectProperty<List<Item>> items = new SimpleObjectProperty<>(List.of());
    final ObjectProperty<List<Item>> selected = new SimpleObjectProperty<>(List.of());
    final ObjectProperty<GrantRecords.@Nullable Past> source = new SimpleObjectProperty<>();

    /** Why the rules, or a part of them, cannot be read. */
    final StringProperty problem = new SimpleStringProperty("");

    private final Snapshots snapshots;
    private final GrantRecords records;
    private final Loader<Optional<GrantRecords.Past>> sources;
    private final Loader<Arrangement.Listing> loader;
    private Predicate<Item> wanted = _ -> false;

    GrantsViewModel(Snapshots snapshots, GrantRecords records, Tasks tasks) {
        this.snapshots = snapshots;
        this.records = records;
        this.loader = new Loader<>(tasks, this::presentLoaded, problem::set);
        this.sources = new Loader<>(tasks, found -> source.set(found.orElse(null)), problem::set);
        selected.subscribe(this::findSource);
        Stream.<ObservableValue<?>>of(filter, order, grouping)
                .forEach(choice -> choice.addListener((_, _, _) -> refresh()));
    }

    void show(@Nullable GrantContext next) {
        if (!Objects.equals(next, context.get())) {
            context.set(next);
            loader.abandon();
            problem.set("");
            snapshot.set(null);
            selected.set(List.of());
            listing.set(null);
            items.set(List.of());
            filter.set("");
        }
        refresh();
    }

    void refresh() {
        GrantContext shown = context.get();
        Arrangement.Listing earlier = listing.get();
        if (shown != null) {
            Arrangement arrangement = arrangement();
            loader.load(() -> earlier == null
                    ? arrangement.list(snapshots.glance(shown))
                    : arrangement.listAgain(snapshots.take(shown, earlier.snapshot()), earlier));
        }
    }

    Arrangement arrangement() {
        return new Arrangement(filter.get(), order.get(), grouping.get());
    }

    /** Selects the first item that fits, now or as soon as one is loaded. */
    void select(Predicate<Item> which) {
        wanted = which;
        Arrangement.Listing shown = listing.get();
        if (shown != null
                && shown.arrangement().filters()
                && shown.items().stream().noneMatch(which)) {
            filter.set("");
        } else if (shown != null) {
            reselect(List.of());
        }
    }

    /** The selection, if all of it can be removed here; else nothing. */
    List<Item> removable() {
        Snapshot shown = snapshot.get();
        return shown != null && selected.get().stream().allMatch(item -> shown.canEdit(item.origin()))
                ? selected.get()
                : List.of();
    }

    Optional<Item> editable() {
        return removable().size() == 1 && removable().getFirst().member() instanceof Grant
                ? Optional.of(removable().getFirst())
                : Optional.empty();
    }

    boolean canAccept() {
        return !removable().isEmpty()
                && removable().stream().allMatch(item -> item.member() instanceof Member.Unaccepted);
    }

    /** Where Move takes the selection: to the project, or from there to the conversation. */
    Optional<Origin> moveTarget() {
        return selected.get().stream()
                .findFirst()
                .map(item -> item.origin() == Origin.PROJECT ? Origin.CONVERSATION : Origin.PROJECT)
                .filter(this::canMoveTo);
    }

    boolean canMoveTo(Origin to) {
        Snapshot shown = snapshot.get();
        List<Item> chosen = removable();
        if (shown == null || chosen.isEmpty() || !shown.canEdit(to)) {
            return false;
        }
        Origin from = chosen.getFirst().origin();
        return from != to
                && from != Origin.CONFIG
                && chosen.stream().allMatch(item -> item.origin() == from && item.member() instanceof Grant);
    }

    /** The listed allow grants of the main store and of the running turn. Refusals stay. */
    List<Item> allGrants() {
        GrantContext shown = context.get();
        return items.get().stream()
                .filter(item -> shown != null && (item.origin() == shown.main() || item.origin() == Origin.TURN))
                .filter(item -> item.side() == Side.ALLOW && item.member() instanceof Grant)
                .toList();
    }

    /**
     * Ignores a listing of a context that is no longer on show.
     *
     * @param successors what to select if the selection is gone; empty unless the person removed it here
     */
    void present(Arrangement.Listing loaded, List<Item> successors) {
        if (!loaded.snapshot().context().equals(context.get())) {
            return;
        }
        boolean changed = snapshot.get() == null || !loaded.items().equals(items.get());

        snapshot.set(loaded.snapshot());
        listing.set(loaded);
        problem.set(String.join(" ", loaded.snapshot().problems()));
        if (changed) {
            items.set(loaded.items());
        }
        if (changed || (!successors.isEmpty() && selected.get().isEmpty())) {
            reselect(successors);
        }
    }

    /** The line that takes the selection's place if that goes. It is of the same list, so that Delete goes on doing the same. */
    List<Item> successors(List<Item> taken) {
        List<Item> chosen = selected.get();
        if (taken.isEmpty() || !taken.equals(chosen)) {
            return List.of();
        }
        Item last = chosen.getLast();
        Set<Object> going = keys(chosen);
        List<Item> lines = items.get();
        int at = lines.indexOf(last);
        return Stream.concat(
                        lines.subList(at + 1, lines.size()).stream(),
                        lines.subList(0, Math.max(at, 0)).reversed().stream())
                .filter(item ->
                        item.origin() == last.origin() && item.side() == last.side() && !going.contains(item.key()))
                .limit(1)
                .toList();
    }

    /** A long list comes without its flags at first, to be quick, and is then read again. */
    private void presentLoaded(Arrangement.Listing loaded) {
        present(loaded, List.of());
        if (!loaded.snapshot().isFlagged()) {
            refresh();
        }
    }

    private void reselect(List<Item> successors) {
        List<Item> found = items.get().stream().filter(wanted).limit(1).toList();
        found = found.isEmpty() ? stillListed(selected.get()) : found;
        selected.set(found.isEmpty() ? stillListed(successors) : found);
        wanted = _ -> false;
    }

    private List<Item> stillListed(List<Item> earlier) {
        Set<Object> keys = keys(earlier);
        return keys.isEmpty()
                ? List.of()
                : items.get().stream().filter(item -> keys.contains(item.key())).toList();
    }

    private static Set<Object> keys(List<Item> lines) {
        return lines.stream().map(Item::key).collect(Collectors.toSet());
    }

    private void findSource() {
        List<Item> chosen = selected.get();
        source.set(null);
        sources.load(() -> chosen.size() == 1 && chosen.getFirst().use() != null
                ? records.source(chosen.getFirst().ruleId())
                : Optional.empty());
    }
}

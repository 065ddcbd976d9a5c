package countersign.ui.grants;

import countersign.editor.GrantContext;
import countersign.editor.Item;
import countersign.editor.Snapshot;
import countersign.editor.Snapshots;
import countersign.grant.Grant;
import countersign.grant.Member;
import countersign.grant.Side;
import countersign.history.GrantRecords;
import countersign.policy.Origin;
import countersign.ui.common.Loader;
import countersign.ui.common.Tasks;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.jspecify.annotations.Nullable;

/** The rules that apply in one context, which of them are selected, and what can be done with those. */
final class GrantsViewModel {
    final ObjectProperty<@Nullable GrantContext> context = new SimpleObjectProperty<>();
    final ObjectProperty<@Nullable Snapshot> snapshot = new SimpleObjectProperty<>();
    final ObjectProperty<List<Item>> items = new SimpleObjectProperty<>(List.of());
    final ObjectProperty<List<Item>> selected = new SimpleObjectProperty<>(List.of());
    final ObjectProperty<GrantRecords.@Nullable Past> source = new SimpleObjectProperty<>();

    /** Why the rules, or a part of them, cannot be read. */
    final StringProperty problem = new SimpleStringProperty("");

    private final Snapshots snapshots;
    private final GrantRecords records;
    private final Loader<Snapshot> loader;
    private final Loader<Optional<GrantRecords.Past>> sources;
    private Predicate<Item> wanted = _ -> false;

    GrantsViewModel(Snapshots snapshots, GrantRecords records, Tasks tasks) {
        this.snapshots = snapshots;
        this.records = records;
        this.loader = new Loader<>(tasks, this::present, problem::set);
        this.sources = new Loader<>(tasks, found -> source.set(found.orElse(null)), problem::set);
        selected.subscribe(this::findSource);
    }

    void show(@Nullable GrantContext next) {
        if (!Objects.equals(next, context.get())) {
            context.set(next);
            problem.set("");
            snapshot.set(null);
            selected.set(List.of());
            items.set(List.of());
        }
        refresh();
    }

    void refresh() {
        GrantContext shown = context.get();
        Snapshot earlier = snapshot.get();
        if (shown != null) {
            loader.load(() -> snapshots.take(shown, earlier));
        }
    }

    /** Selects the first item that fits, now or as soon as one is loaded. */
    void select(Predicate<Item> which) {
        wanted = which;
        if (snapshot.get() != null) {
            reselect();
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

    /** Where the selection can be moved to. */
    Optional<Origin> moveTarget() {
        Snapshot shown = snapshot.get();
        List<Item> chosen = removable();
        if (shown == null || chosen.isEmpty()) {
            return Optional.empty();
        }
        Origin from = chosen.getFirst().origin();
        Origin to = from == Origin.PROJECT ? Origin.CONVERSATION : Origin.PROJECT;
        boolean alike = chosen.stream().allMatch(item -> item.origin() == from && item.member() instanceof Grant);
        return alike && shown.canEdit(to) ? Optional.of(to) : Optional.empty();
    }

    /** The allow grants of the main store and of the running turn. Refusals stay. */
    List<Item> allGrants() {
        GrantContext shown = context.get();
        return items.get().stream()
                .filter(item -> shown != null && (item.origin() == shown.main() || item.origin() == Origin.TURN))
                .filter(item -> item.side() == Side.ALLOW && item.member() instanceof Grant)
                .toList();
    }

    /** Ignores a snapshot of a context that is no longer on show. */
    void present(Snapshot loaded) {
        if (!loaded.context().equals(context.get())) {
            return;
        }
        boolean changed = snapshot.get() == null || !loaded.items().equals(items.get());
        snapshot.set(loaded);
        problem.set(String.join(" ", loaded.problems()));
        if (changed) {
            items.set(loaded.items());
            reselect();
        }
    }

    private void reselect() {
        Set<Object> keys = selected.get().stream().map(Item::key).collect(Collectors.toSet());
        selected.set(items.get().stream()
                .filter(wanted)
                .findFirst()
                .map(List::of)
                .orElseGet(() -> keys.isEmpty()
                        ? List.of()
                        : items.get().stream()
                                .filter(item -> keys.contains(item.key()))
                                .toList()));
        wanted = _ -> false;
    }

    private void findSource() {
        List<Item> chosen = selected.get();
        source.set(null);
        sources.load(() -> chosen.size() == 1 && chosen.getFirst().use() != null
                ? records.source(chosen.getFirst().ruleId())
                : Optional.empty());
    }
}

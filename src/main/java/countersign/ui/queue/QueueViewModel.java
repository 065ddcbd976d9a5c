package countersign.ui.queue;

import countersign.call.ConversationId;
import countersign.editor.GrantContext;
import countersign.editor.Item;
import countersign.editor.Snapshots;
import countersign.editor.Trials;
import countersign.gate.Conversation;
import countersign.gate.Gate;
import countersign.gate.Levels;
import countersign.gate.Notices;
import countersign.gate.Pending;
import countersign.gate.WaitingCalls;
import countersign.grant.Change;
import countersign.grant.Grant;
import countersign.grant.GrantStore;
import countersign.grant.Grants;
import countersign.grant.Side;
import countersign.policy.Layer;
import countersign.policy.Origin;
import countersign.project.config.Level;
import countersign.ui.common.Loader;
import countersign.ui.common.Tasks;
import countersign.ui.queue.card.CardViewModel;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import org.jspecify.annotations.Nullable;

/** The waiting calls, which of them is on the card, and what its conversation may already do. */
final class QueueViewModel {
    /** A conversation's first row has the number of its calls as {@code heading}; the others have 0. */
    record Row(Pending pending, int heading) {}

    record InForce(Conversation conversation, Origin origin, Side side, Grant grant, GrantStore store) {}

    final ObservableList<Row> rows = FXCollections.observableArrayList();
    final ObjectProperty<List<Pending>> selected = new SimpleObjectProperty<>(List.of());

    /** The conversation on the card, or else the last that was: a grant just made stays in sight. */
    final ObjectProperty<@Nullable Conversation> conversation = new SimpleObjectProperty<>();

    final ObservableList<InForce> inForce = FXCollections.observableArrayList();

    /** That conversation's own level, if it is above its agent's; else {@link Level#FOLLOW}. */
    final ObjectProperty<Level> ownLevel = new SimpleObjectProperty<>(Level.FOLLOW);

    private final WaitingCalls calls;
    private final Gate gate;
    private final Levels levels;
    private final Snapshots snapshots;
    private final Trials trials;
    private final Notices notices;
    private final Tasks tasks;
    private final CardViewModel card;
    private final Loader<List<InForce>> grants;
    private final Loader<Level> levelLoader;

    QueueViewModel(
            WaitingCalls calls,
            Gate gate,
            Levels levels,
            Snapshots snapshots,
            Trials trials,
            Notices notices,
            Tasks tasks,
            CardViewModel card) {
        this.calls = calls;
        this.gate = gate;
        this.levels = levels;
        this.snapshots = snapshots;
        this.trials = trials;
        this.notices = notices;
        this.tasks = tasks;
        this.card = card;
        this.levelLoader = tasks.loader(ownLevel::set);
        this.grants = tasks.loader(loaded -> {
            if (!loaded.equals(inForce)) {
                inForce.setAll(loaded);
            }
        });
    }

    /** The selection stays where it is for as long as its call waits, and then moves to the next in line. */
    void refresh() {
        Map<Conversation, List<Pending>> groups = new LinkedHashMap<>();
        // Conversations keep their places, so the list does not reshuffle under the pointer.
        rows.forEach(row -> groups.putIfAbsent(row.pending().conversation(), new ArrayList<>()));
        calls.list()
                .forEach(pending -> groups.computeIfAbsent(pending.conversation(), _ -> new ArrayList<>())
                        .add(pending));
        List<Row> fresh = new ArrayList<>();
        for (List<Pending> group : groups.values()) {
            for (int i = 0; i < group.size(); i++) {
                fresh.add(new Row(group.get(i), i == 0 ? group.size() : 0));
            }
        }
        List<Pending> next = successor(fresh);
        if (!fresh.equals(rows)) {
            rows.setAll(fresh);
        }
        select(next);
    }

    void select(List<Pending> calls) {
        selected.set(calls);
        card.show(calls);
        if (!calls.isEmpty()) {
            conversation.set(calls.getFirst().conversation());
        }
        Conversation shown = conversation.get();
        if (shown != null) {
            grants.load(() -> inForce(shown));
            loadLevel(shown.id());
        }
    }

    void resetLevel() {
        Conversation shown = conversation.get();
        if (shown != null) {
            tasks.change(() -> levels.set(shown.id(), Level.FOLLOW), this::refresh);
        }
    }

    void revoke(InForce grant) {
        tasks.write(
                () -> gate.edit(grant.store(), List.of(new Change.Remove(grant.side(), grant.grant()))),
                _ -> tasks.read(
                        () -> stillCovered(grant), remark -> remark.ifPresent(notices::report), notices::report));
    }

    private void loadLevel(ConversationId id) {
        levelLoader.load(() -> {
            Level level = levels.of(id);
            return level == levels.of(id.agent()) ? Level.FOLLOW : level;
        });
    }

    private Optional<String> stillCovered(InForce gone) {
        var context = GrantContext.ofConversation(
                gone.conversation().id(), gone.conversation().project().root());
        var item = new Item(gone.origin(), gone.side(), gone.grant(), 0, null, List.of());
        return trials.stillCovered(snapshots.take(context, null), List.of(item))
                .map(remark -> "The grant was revoked. " + remark);
    }

    private List<Pending> successor(List<Row> fresh) {
        Set<Pending> waiting = fresh.stream().map(Row::pending).collect(Collectors.toSet());
        List<Pending> remaining =
                selected.get().stream().filter(waiting::contains).toList();
        if (!remaining.isEmpty()) {
            return remaining;
        }
        Set<Pending> gone = Set.copyOf(selected.get());
        Stream<Pending> following = rows.stream().map(Row::pending).dropWhile(pending -> !gone.contains(pending));
        return Stream.concat(following.filter(waiting::contains), fresh.stream().map(Row::pending))
                .limit(1)
                .toList();
    }

    private static List<InForce> inForce(Conversation conversation) {
        List<InForce> all = new ArrayList<>();
        for (Layer layer : List.of(conversation.turn(), conversation.grants())) {
            Grants kept = layer.read();
            for (Side side : Side.granted()) {
                kept.on(side)
                        .reversed()
                        .forEach(grant -> all.add(new InForce(conversation, layer.origin(), side, grant, layer)));
            }
        }
        return all;
    }
}

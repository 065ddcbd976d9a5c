package countersign.ui.conversations;

import countersign.call.ConversationId;
import countersign.gate.Console;
import countersign.grant.Change;
import countersign.grant.Grant;
import countersign.grant.GrantStore;
import countersign.grant.Grants;
import countersign.grant.Side;
import countersign.history.ConversationQueries;
import countersign.history.ConversationSummary;
import countersign.ui.common.Loader;
import countersign.ui.common.Tasks;
import java.util.List;
import java.util.Optional;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import org.jspecify.annotations.Nullable;

/** The recorded conversations, and the grants of the one that is selected. */
final class ConversationsViewModel {
    private static final int LISTED = 1000;

    record Item(Side side, Grant grant, GrantStore store) {}

    final ObservableList<ConversationSummary> conversations = FXCollections.observableArrayList();
    final ObjectProperty<@Nullable ConversationId> selected = new SimpleObjectProperty<>();
    final ObservableList<Item> grants = FXCollections.observableArrayList();

    private final Console console;
    private final Tasks tasks;
    private final Loader<List<ConversationSummary>> list;
    private final Loader<List<Item>> detail;

    ConversationsViewModel(Console console, Tasks tasks) {
        this.console = console;
        this.tasks = tasks;
        this.detail = tasks.loader(loaded -> {
            if (!loaded.equals(grants)) {
                grants.setAll(loaded);
            }
        });
        this.list = tasks.loader(loaded -> {
            conversations.setAll(loaded);
            if (selected.get() == null && !loaded.isEmpty()) {
                selected.set(loaded.getFirst().id());
            }
            loadGrants();
        });
        selected.subscribe(this::loadGrants);
    }

    void refresh() {
        list.load(() -> new ConversationQueries(console.database()).latest(LISTED));
    }

    Optional<ConversationSummary> current() {
        return conversations.stream()
                .filter(summary -> summary.id().equals(selected.get()))
                .findFirst();
    }

    void revoke(Item item) {
        tasks.write(
                () -> console.gate().edit(item.store(), List.of(new Change.Remove(item.side(), item.grant()))),
                _ -> refresh());
    }

    private void loadGrants() {
        current()
                .ifPresent(summary -> detail.load(() -> {
                    GrantStore store = console.conversations()
                            .get(summary.id(), summary.project())
                            .grants();
                    Grants stored = store.read();
                    return Side.granted().stream()
                            .flatMap(side -> stored.on(side).stream().map(grant -> new Item(side, grant, store)))
                            .toList();
                }));
    }
}

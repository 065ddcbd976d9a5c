package countersign.ui.conversations;

import countersign.call.ConversationId;
import countersign.gate.Conversations;
import countersign.gate.Gate;
import countersign.gate.Notices;
import countersign.project.Home;
import countersign.ui.common.Latest;
import countersign.ui.common.Tasks;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;

/** The list, and the conversation that is open beside it. */
final class ConversationsViewModel {
    final ListViewModel list;
    final SourcesViewModel sources;
    final ObjectProperty<@Nullable Detail> detail = new SimpleObjectProperty<>();
    final ObjectProperty<@Nullable Returned> returned = new SimpleObjectProperty<>();
    final BooleanProperty confirmingDelete = new SimpleBooleanProperty();

    private final Conversations conversations;
    private final Gate gate;
    private final Notices notices;
    private final Tasks tasks;
    private final OwnSource own;
    private final Latest details;
    private final Latest returns;

    ConversationsViewModel(
            Home home, OwnSource own, Conversations conversations, Gate gate, Notices notices, Tasks tasks) {
        this.conversations = conversations;
        this.gate = gate;
        this.notices = notices;
        this.tasks = tasks;
        this.own = own;
        list = new ListViewModel(own, tasks);
        sources = new SourcesViewModel(home, tasks, own, list);
        details = new Latest(tasks);
        returns = new Latest(tasks);
        list.selected.addListener((_, _, _) -> loadDetail());
        list.source.addListener((_, _, _) -> returned.set(null));
    }

    void refresh() {
        list.refresh();
        loadDetail();
    }

    /** Runs {@code then} once the conversation is open. */
    void open(ConversationId id, Runnable then) {
        sources.showOwn();
        tasks.read(
                () -> own.open(id),
                found -> {
                    sources.showOwn();
                    list.reveal(found.row().number());
                    show(found);
                    then.run();
                },
                notices::report);
    }

    void askToDelete() {
        Detail open = detail.get();
        confirmingDelete.set(open != null && open.id() != null);
    }

    void delete() {
        Detail open = detail.get();
        ConversationId id = open == null ? null : open.id();
        if (open != null && id != null && confirmingDelete.get()) {
            confirmingDelete.set(false);
            tasks.write(
                    () -> {
                        conversations.delete(id);
                        return open.row().number();
                    },
                    number -> {
                        if (list.source.get() == own) {
                            list.remove(number);
                        }
                    });
        }
    }

    void revokeAgain(Runnable then) {
        Returned back = returned.get();
        if (back != null) {
            tasks.write(() -> gate.edit(back.store(), back.revocation()), _ -> {
                refresh();
                then.run();
            });
        }
    }

    private void loadDetail() {
        Source source = list.source.get();
        Long number = list.selected.get();
        if (number == null) {
            show(null);
            return;
        }
        details.load(
                () -> source.open(number),
                () -> source == list.source.get() && number.equals(list.selected.get()),
                found -> {
                    found.ifPresentOrElse(this::show, () -> list.selected.set(null));
                    returns.load(
                            source::returned,
                            () -> source == list.source.get(),
                            back -> returned.set(back.orElse(null)),
                            list.problem::set);
                },
                cause -> {
                    list.problem.set(cause);
                    // The editor stays if its store is only busy for a moment, but not if it shows another
                    // conversation.
                    if (!isOpen(number)) {
                        show(null);
                    }
                });
    }

    private void show(@Nullable Detail next) {
        if (next == null || !isOpen(next.row().number())) {
            confirmingDelete.set(false);
        }
        if (next != null) {
            // It may lie below the rows that a refresh reads.
            list.page.set(list.page.get().with(next.row()));
        }
        detail.set(next);
    }

    private boolean isOpen(long number) {
        Detail open = detail.get();
        return open != null && open.row().number() == number;
    }
}

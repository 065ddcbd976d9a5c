package countersign.ui;

import countersign.gate.Console;
import countersign.gate.Notice;
import countersign.ui.common.Tasks;
import java.util.Comparator;
import java.util.List;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.property.SimpleObjectProperty;

/** What the window shows around its screens. */
final class MainViewModel {
    final ObjectProperty<Place> place = new SimpleObjectProperty<>(Place.QUEUE);
    final IntegerProperty waiting = new SimpleIntegerProperty();

    /** Problems before the rest, and the newest of each first. */
    final ObjectProperty<List<Notice>> notices = new SimpleObjectProperty<>(List.of());

    /** The compact window has room for one problem. The other notices wait for the full window. */
    final BooleanProperty compact = new SimpleBooleanProperty();

    private final Console console;
    private final Tasks tasks;

    MainViewModel(Console console, Tasks tasks) {
        this.console = console;
        this.tasks = tasks;
        console.watch(tasks.coalesced(this::refresh));
        compact.subscribe(_ -> refresh());
    }

    void dismiss(Notice notice) {
        console.notices().dismiss(notice);
    }

    void reviewEverything(Notice.Unattended notice, boolean wholeAgent) {
        tasks.write(
                () -> {
                    if (wholeAgent) {
                        console.reviewing().set(notice.conversation().agent(), true);
                    } else {
                        console.reviewing().set(notice.conversation(), true);
                    }
                    return notice;
                },
                this::dismiss);
    }

    private void refresh() {
        waiting.set(console.waiting().count());
        notices.set(console.notices().list().reversed().stream()
                .sorted(Comparator.comparing(notice -> !(notice instanceof Notice.Problem)))
                .filter(notice -> !compact.get() || notice instanceof Notice.Problem)
                .limit(compact.get() ? 1 : Long.MAX_VALUE)
                .toList());
    }
}

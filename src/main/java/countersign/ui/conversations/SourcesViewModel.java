package countersign.ui.conversations;

import countersign.history.sloth.SlothStore;
import countersign.project.Home;
import countersign.text.BadInput;
import countersign.ui.common.Latest;
import countersign.ui.common.Tasks;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.jspecify.annotations.Nullable;

/** Switches between the console's history and a Gaunt Sloth store, and opens such a store. */
final class SourcesViewModel {
    /** Whether the person is being asked for a store's path. */
    final BooleanProperty asking = new SimpleBooleanProperty();

    final StringProperty path = new SimpleStringProperty("");
    final StringProperty problem = new SimpleStringProperty("");

    private final Home home;
    private final Latest stores;
    private final OwnSource own;
    private final ListViewModel list;
    private @Nullable SlothSource sloth;
    private boolean opening;

    SourcesViewModel(Home home, Tasks tasks, OwnSource own, ListViewModel list) {
        this.home = home;
        this.stores = new Latest(tasks);
        this.own = own;
        this.list = list;
    }

    void showOwn() {
        cancel();
        list.switchTo(own);
    }

    /** The store that was open last, or else the one at the default place, or else a question. */
    void showSloth() {
        if (sloth == null) {
            path.set(SlothStore.defaultPath(home).toString());
            open();
        } else {
            cancel();
            list.switchTo(sloth);
        }
    }

    void ask() {
        problem.set("");
        asking.set(true);
    }

    void cancel() {
        opening = false;
        asking.set(false);
    }

    void open() {
        String typed = path.get().strip();
        opening = true;
        stores.load(
                () -> new SlothSource(SlothStore.open(resolve(typed), home)),
                () -> opening,
                opened -> {
                    sloth = opened;
                    list.switchTo(opened);
                    cancel();
                },
                cause -> {
                    problem.set(cause);
                    asking.set(true);
                });
    }

    private Path resolve(String typed) {
        if (typed.isEmpty()) {
            throw new BadInput("Type the path of a store, or choose one.");
        }
        try {
            return home.user().resolve(typed.replaceFirst("^~(/+|$)", ""));
        } catch (InvalidPathException e) {
            throw new BadInput("That is not a path: " + e.getReason() + ".");
        }
    }
}

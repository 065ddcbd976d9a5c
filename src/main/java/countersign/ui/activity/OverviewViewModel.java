package countersign.ui.activity;

import countersign.history.calls.CallQueries;
import countersign.history.calls.Overview;
import countersign.history.calls.RecordedCall;
import countersign.history.calls.Slice;
import countersign.history.db.Database;
import countersign.project.config.ConfigFile;
import countersign.ui.common.Loader;
import countersign.ui.common.Tasks;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.function.Consumer;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;

/** The figures of the last weeks, and the latest dangerous calls that ran unasked. */
final class OverviewViewModel {
    private static final int DAYS = 28;
    private static final int NAMED_DANGERS = 5;

    record Shown(Overview figures, List<RecordedCall> dangers) {}

    /** Null until it has been read. */
    final ObjectProperty<@Nullable Shown> shown = new SimpleObjectProperty<>();

    private final Database database;
    private final ConfigFile config;
    private final Loader<Shown> loader;

    OverviewViewModel(Database database, ConfigFile config, Tasks tasks, Consumer<String> failed) {
        this.database = database;
        this.config = config;
        this.loader = new Loader<>(tasks, this::show, failed);
    }

    void refresh() {
        loader.load(this::read);
    }

    private Shown read() {
        // Pruning spares the person's answers, so earlier days would seem to have needed them for every call.
        int days = Math.min(DAYS, config.get().history().keepDays().orElse(DAYS));
        ZoneId zone = ZoneId.systemDefault();
        Overview figures = Overview.read(database, LocalDate.now(zone), days, zone);
        return new Shown(figures, new CallQueries(database).latest(figures.unasked(Slice.Danger.RAN), NAMED_DANGERS));
    }

    private void show(Shown fresh) {
        if (!fresh.equals(shown.get())) {
            shown.set(fresh);
        }
    }
}

package countersign.ui.activity;

import countersign.history.calls.CallExport;
import countersign.history.calls.CallFilter;
import countersign.history.calls.CallQueries;
import countersign.history.db.Database;
import countersign.history.recording.ActivityLog;
import countersign.project.config.Config;
import countersign.project.config.ConfigFile;
import countersign.text.Words;
import countersign.ui.common.Loader;
import countersign.ui.common.Tasks;
import java.nio.file.Path;
import java.util.function.Consumer;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

/** What is done to the record as a whole: exporting it, and setting how long calls are kept. */
final class FooterViewModel {
    /** Empty while the setting cannot be read. */
    final StringProperty keepDays = new SimpleStringProperty("");

    final BooleanProperty exporting = new SimpleBooleanProperty();

    /** How the last export or change of setting went. */
    final StringProperty status = new SimpleStringProperty("");

    private final Database database;
    private final ActivityLog activity;
    private final ConfigFile config;
    private final Tasks tasks;
    private final Filters filters;
    private final Loader<Config> settings;

    FooterViewModel(Database database, ActivityLog activity, ConfigFile config, Tasks tasks, Filters filters) {
        this.filters = filters;
        this.database = database;
        this.activity = activity;
        this.config = config;
        this.tasks = tasks;
        this.settings = tasks.loader(read ->
                keepDays.set(read.history().keepDays().map(String::valueOf).orElse("")));
    }

    void refresh() {
        settings.load(config::get);
    }

    boolean isDurable() {
        return database.durable();
    }

    void export(Path file) {
        CallFilter filter = filters.all.getValue();
        exporting.set(true);
        status.set("Exporting…");
        Consumer<String> ended = result -> {
            exporting.set(false);
            status.set(result);
        };
        // Among the reads, since an answer would wait behind it among the writes.
        tasks.read(
                () -> {
                    activity.flush();
                    return CallExport.write(new CallQueries(database), filter, file);
                },
                count -> ended.accept("Exported " + Words.count(count, "call") + " to " + file),
                cause -> ended.accept("Nothing was exported. " + cause));
    }

    void saveKeepDays(String typed) {
        tasks.write(
                () -> config.keepDays(Config.wholeNumber(typed, "days")),
                saved -> {
                    int days = saved.history().keepDays().orElseThrow();
                    keepDays.set(String.valueOf(days));
                    status.set("Saved. Calls older than " + Words.count(days, "day")
                            + " that you did not answer will be deleted within the hour.");
                },
                cause -> status.set("Not saved. " + cause));
    }
}

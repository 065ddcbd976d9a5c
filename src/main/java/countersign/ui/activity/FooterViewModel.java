package countersign.ui.activity;

import countersign.gate.Console;
import countersign.history.CallExport;
import countersign.history.CallFilter;
import countersign.history.CallQueries;
import countersign.project.Config;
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
    /** Empty while the configuration is unreadable. */
    final StringProperty keepDays = new SimpleStringProperty("");

    final BooleanProperty exporting = new SimpleBooleanProperty();

    /** How the last export or change of setting went. */
    final StringProperty status = new SimpleStringProperty("");

    private final Console console;
    private final Tasks tasks;
    private final Filters filters;
    private final Loader<Config> settings;

    FooterViewModel(Console console, Tasks tasks, Filters filters) {
        this.filters = filters;
        this.console = console;
        this.tasks = tasks;
        this.settings =
                tasks.loader(config -> keepDays.set(config.json() == null ? "" : String.valueOf(config.keepDays())));
    }

    void refresh() {
        settings.load(console.rules()::config);
    }

    boolean isDurable() {
        return console.database().durable();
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
                    console.activity().flush();
                    return CallExport.write(new CallQueries(console.database()), filter, file);
                },
                count -> ended.accept("Exported " + Words.count(count, "call") + " to " + file),
                cause -> ended.accept("Nothing was exported. " + cause));
    }

    void saveKeepDays(String typed) {
        tasks.write(
                () -> console.rules().keepDays(Config.wholeNumber(typed, "days")),
                config -> {
                    keepDays.set(String.valueOf(config.keepDays()));
                    status.set("Saved. Calls older than " + Words.count(config.keepDays(), "day")
                            + " that you did not answer will be deleted within the hour.");
                },
                cause -> status.set("Not saved. " + cause));
    }
}

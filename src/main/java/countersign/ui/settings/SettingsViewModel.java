package countersign.ui.settings;

import countersign.project.config.Config;
import countersign.project.config.ConfigFile;
import countersign.project.config.WindowSettings;
import countersign.text.Visible;
import countersign.ui.common.Tasks;
import countersign.ui.presence.Autostart;
import java.util.function.Consumer;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** The settings as the file has them. Each change is written at once, and what is shown is always read back. */
final class SettingsViewModel {
    record Shown(Config config, boolean startsAtLogin) {}

    final ObjectProperty<@Nullable Shown> shown = new SimpleObjectProperty<>();
    /** The last that the file was read to say: while it is damaged, the window keeps its colours. */
    final ObjectProperty<WindowSettings.@Nullable Colours> theme = new SimpleObjectProperty<>();

    final StringProperty error = new SimpleStringProperty("");

    private final ConfigFile file;
    private final Tasks tasks;
    private final Autostart autostart;
    private final boolean recording;

    /** {@code recording} is whether this run keeps a history. */
    SettingsViewModel(ConfigFile file, Autostart autostart, boolean recording, Tasks tasks) {
        this.file = file;
        this.tasks = tasks;
        this.autostart = autostart;
        this.recording = recording;
    }

    /** The history is opened only at start, so the setting can differ from what is happening. Empty if it does not. */
    String historyCaution(@Nullable Shown read) {
        if (read == null || read.config().history().enabled().orElse(recording) == recording) {
            return "";
        }
        return recording
                ? "Calls are still being recorded, until you restart Countersign. What is recorded stays in history.db."
                : "Nothing is being kept yet, Session grants included. Restart Countersign to begin.";
    }

    /** Empty while the file can be read. */
    static String damage(@Nullable Shown read) {
        return read == null || read.config().json() != null
                ? ""
                : Visible.line(read.config().problems().getFirst(), 600)
                        + " Correct the file in an editor; until then it is left alone.";
    }

    boolean isRecording() {
        return recording;
    }

    boolean canStartAtLogin() {
        return autostart.isSupported();
    }

    /** Queued with the writes, so that an older reading never arrives after a newer one. */
    void refresh() {
        tasks.write(() -> new Shown(file.get(), autostart.isOn()), this::show, error::set);
    }

    void setTheme(WindowSettings.Colours theme) {
        configure(config -> Config.section(config, "window").put("theme", theme.key()));
    }

    void setNotifications(boolean on) {
        configure(config -> Config.section(config, "window").put("notifications", on));
    }

    void setNotifyFinished(boolean on) {
        configure(config -> Config.section(config, "window").put("notifyFinished", on));
    }

    void setSound(boolean on) {
        configure(config -> Config.section(config, "window").put("sound", on));
    }

    void setHistory(boolean on) {
        configure(config -> Config.section(config, "history").put("enabled", on));
    }

    void setKeepDays(String typed) {
        save(() -> file.keepDays(Config.wholeNumber(typed, "days")));
    }

    /** No number means the default. */
    void setExpiry(String typed) {
        configure(config -> {
            ObjectNode hooks = Config.section(config, "hooks");
            if (typed.isBlank()) {
                hooks.remove("expirySeconds");
            } else {
                hooks.put("expirySeconds", Config.wholeNumber(typed, "seconds"));
            }
        });
    }

    void setStartAtLogin(boolean on) {
        save(() -> autostart.set(on));
    }

    private void show(Shown read) {
        if (read.config().json() != null) {
            theme.set(read.config().window().theme());
        }
        shown.set(read);
    }

    private void configure(Consumer<ObjectNode> change) {
        save(() -> file.edit(change));
    }

    private void save(Runnable change) {
        tasks.change(change, () -> error.set(""), cause -> {
            error.set("Not saved. " + Visible.line(cause, 600));
            // The control has moved and the file has not, so the next reading must count as a change.
            shown.set(null);
        });
        refresh();
    }
}

package countersign.ui.settings;

import countersign.project.config.Config;
import countersign.project.config.WindowSettings.Colours;
import countersign.ui.common.Nodes;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.Consumer;
import javafx.fxml.FXML;
import javafx.scene.Scene;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Binds the controls of the General tab. */
public final class GeneralController {
    private final SettingsViewModel model;
    private final Runnable showAgents;
    private final Map<Colours, ToggleButton> themeButtons = new EnumMap<>(Colours.class);

    @FXML
    private VBox general;

    @FXML
    private HBox themes;

    @FXML
    private CheckBox notifications;

    @FXML
    private CheckBox sound;

    @FXML
    private CheckBox notifyFinished;

    @FXML
    private CheckBox startAtLogin;

    @FXML
    private CheckBox history;

    @FXML
    private Label historyCaution;

    @FXML
    private TextField daysKept;

    @FXML
    private TextField expiry;

    GeneralController(SettingsViewModel model, Runnable showAgents) {
        this.model = model;
        this.showAgents = showAgents;
    }

    @FXML
    void initialize() {
        for (Colours colours : Colours.values()) {
            var button = new ToggleButton(
                    switch (colours) {
                        case SYSTEM -> "System";
                        case LIGHT -> "Light";
                        case DARK -> "Dark";
                    });
            button.setId("theme-" + colours.key());
            button.setAccessibleText(button.getText() + " theme");
            button.setOnAction(_ -> {
                select(colours);
                model.setTheme(colours);
            });
            themeButtons.put(colours, button);
            themes.getChildren().add(button);
        }
        notifications.setOnAction(_ -> model.setNotifications(notifications.isSelected()));
        notifyFinished.setOnAction(_ -> model.setNotifyFinished(notifyFinished.isSelected()));
        sound.setOnAction(_ -> model.setSound(sound.isSelected()));
        startAtLogin.setOnAction(_ -> model.setStartAtLogin(startAtLogin.isSelected()));
        history.setOnAction(_ -> model.setHistory(history.isSelected()));
        saveWhenLeft(daysKept, model::setKeepDays);
        saveWhenLeft(expiry, model::setExpiry);
        Nodes.show(startAtLogin, model.canStartAtLogin());

        Nodes.showText(historyCaution, model.shown.map(model::historyCaution));

        model.shown.subscribe(shown -> {
            if (shown != null) {
                show(shown.config());
                startAtLogin.setSelected(shown.startsAtLogin());
            }
        });
    }

    @FXML
    void showAgents() {
        showAgents.run();
    }

    private void show(Config config) {
        boolean readable = config.json() != null;
        general.setDisable(!readable);
        select(model.theme.get());
        notifications.setSelected(config.window().notifications());
        notifyFinished.setSelected(config.window().notifyFinished());
        sound.setSelected(config.window().sound());
        history.setSelected(config.history().enabled().orElse(model.isRecording()));
        fill(daysKept, config.history().keepDays().map(String::valueOf).orElse(""));
        fill(
                expiry,
                config.hooks()
                        .expiry()
                        .map(Duration::toSeconds)
                        .map(String::valueOf)
                        .orElse(""));
    }

    private void select(@Nullable Colours theme) {
        themeButtons.forEach((colours, button) -> button.setSelected(colours == theme));
    }

    /** A field remembers what the file said, so that a reading never wipes what is being typed. */
    private static void fill(TextField field, String saved) {
        if (!field.isFocused() || field.getText().equals(field.getUserData())) {
            field.setText(saved);
        }
        field.setUserData(saved);
    }

    /** Saves on Enter, or when the focus moves on. Turning to another window saves nothing: the number may be half typed. */
    private static void saveWhenLeft(TextField field, Consumer<String> save) {
        field.setUserData("");
        field.setOnAction(_ -> save.accept(field.getText()));
        field.sceneProperty().flatMap(Scene::focusOwnerProperty).subscribe((left, _) -> {
            if (field.equals(left) && !field.getText().equals(field.getUserData())) {
                save.accept(field.getText());
            }
        });
    }
}

package countersign.ui.settings;

import countersign.gate.Console;
import countersign.project.Config;
import countersign.project.WindowSettings.Colours;
import countersign.review.GrantContext;
import countersign.text.Visible;
import countersign.ui.common.Fxml;
import countersign.ui.common.Navigator;
import countersign.ui.common.Nodes;
import countersign.ui.common.Screen;
import countersign.ui.common.Shortcut;
import countersign.ui.common.Tasks;
import countersign.ui.grants.GrantsPane;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.Consumer;
import javafx.fxml.FXML;
import javafx.scene.Parent;
import javafx.scene.Scene;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.control.TextField;
import javafx.scene.control.ToggleButton;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Binds the settings to their view-model, with the editor of the declared rules on a second tab. */
public final class SettingsScreen implements Screen {
    private final SettingsViewModel model;
    private final GrantsPane editor;
    private final Consumer<Colours> paint;
    private final Runnable showAgents;
    private final Path file;
    private final Map<Colours, ToggleButton> themeButtons = new EnumMap<>(Colours.class);
    private final Parent root;
    private @Nullable Colours painted;

    @FXML
    private Label configPath;

    @FXML
    private Label settingsError;

    @FXML
    private TabPane settingsTabs;

    @FXML
    private Tab rulesTab;

    @FXML
    private VBox general;

    @FXML
    private HBox themes;

    @FXML
    private CheckBox notifications;

    @FXML
    private CheckBox sound;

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

    @FXML
    private Label unreadable;

    /** {@code paint} gives the window a theme. */
    public SettingsScreen(
            Console console, Tasks tasks, Navigator navigator, Consumer<Colours> paint, Runnable showAgents) {
        this.model = new SettingsViewModel(console, tasks);
        this.editor = new GrantsPane(console, tasks, navigator);
        this.paint = paint;
        this.showAgents = showAgents;
        this.file = console.home().config();
        editor.show(GrantContext.ofConfig(console.home().user()));
        root = Fxml.load("settings", this);
    }

    @FXML
    void initialize() {
        configPath.setText(Visible.line(file.toString(), 4096));
        rulesTab.setContent(editor.root());
        rulesTab.selectedProperty().subscribe((_, selected) -> editor.setShown(selected));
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
        sound.setOnAction(_ -> model.setSound(sound.isSelected()));
        startAtLogin.setOnAction(_ -> model.setStartAtLogin(startAtLogin.isSelected()));
        history.setOnAction(_ -> model.setHistory(history.isSelected()));
        saveWhenLeft(daysKept, model::setKeepDays);
        saveWhenLeft(expiry, model::setExpiry);
        Nodes.show(startAtLogin, model.canStartAtLogin());
        Nodes.showText(settingsError, model.error);
        Nodes.showText(historyCaution, model.shown.map(model::historyCaution));
        Nodes.show(unreadable, false);
        model.shown.subscribe(shown -> {
            if (shown != null) {
                show(shown.config());
                startAtLogin.setSelected(shown.startsAtLogin());
            }
        });
        // The file may have been edited in another window meanwhile.
        general.sceneProperty()
                .flatMap(Scene::windowProperty)
                .flatMap(javafx.stage.Window::focusedProperty)
                .subscribe((_, focused) -> {
                    if (Boolean.TRUE.equals(focused)) {
                        model.refresh();
                    }
                });
    }

    @FXML
    void showAgents() {
        showAgents.run();
    }

    @Override
    public Parent root() {
        return root;
    }

    @Override
    public void setShown(boolean shown) {
        editor.setShown(shown && rulesTab.isSelected());
        if (shown) {
            model.refresh();
            settingsTabs.requestFocus();
        }
    }

    @Override
    public boolean press(KeyEvent key) {
        if (Shortcut.GRANTS.matches(key)) {
            settingsTabs.getSelectionModel().select(rulesTab);
        }
        return rulesTab.isSelected() && editor.press(key);
    }

    private void show(Config config) {
        boolean readable = config.json() != null;
        general.setDisable(!readable);
        Nodes.show(unreadable, !readable);
        unreadable.setText(
                readable
                        ? ""
                        : Visible.line(config.problems().getFirst(), 600)
                                + " Correct the file in an editor; until then it is left alone.");
        Colours theme = config.window().theme();
        select(theme);
        if (theme != painted) {
            painted = theme;
            paint.accept(theme);
        }
        notifications.setSelected(config.window().notifications());
        sound.setSelected(config.window().sound());
        history.setSelected(config.historyEnabled());
        fill(daysKept, readable ? String.valueOf(config.keepDays()) : "");
        fill(
                expiry,
                config.hooks()
                        .expiry()
                        .map(Duration::toSeconds)
                        .map(String::valueOf)
                        .orElse(""));
    }

    private void select(Colours theme) {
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

package countersign.ui.settings;

import countersign.editor.GrantContext;
import countersign.gate.Console;
import countersign.project.config.WindowSettings.Colours;
import countersign.text.Visible;
import countersign.ui.common.Fxml;
import countersign.ui.common.Navigator;
import countersign.ui.common.Nodes;
import countersign.ui.common.Poll;
import countersign.ui.common.Screen;
import countersign.ui.common.Shortcut;
import countersign.ui.common.Tasks;
import countersign.ui.grants.GrantsPane;
import countersign.ui.presence.Autostart;
import java.nio.file.Path;
import java.util.function.Consumer;
import javafx.fxml.FXML;
import javafx.scene.Parent;
import javafx.scene.control.Label;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.input.KeyEvent;

/** The general settings on one tab, and the editor of the declared rules on another. */
public final class SettingsScreen implements Screen {
    private final SettingsViewModel model;
    private final GrantsPane editor;
    private final GrantContext declared;
    private final Path file;
    private final Parent root;
    private final Poll poll;

    @FXML
    private Label configPath;

    @FXML
    private Label settingsError;

    @FXML
    private TabPane settingsTabs;

    @FXML
    private Tab rulesTab;

    @FXML
    private Label unreadable;

    /** {@code paint} gives the window a theme. */
    public SettingsScreen(
            Console console, Tasks tasks, Navigator navigator, Consumer<Colours> paint, Runnable showAgents) {
        this.model = new SettingsViewModel(
                console.config(),
                new Autostart(console.home()),
                console.database().durable(),
                tasks);
        this.editor = new GrantsPane(console, tasks, navigator);

        this.file = console.home().config();
        this.declared = GrantContext.ofConfig(console.home().user());
        root = Fxml.load("settings", this, new GeneralController(model, showAgents));
        poll = Poll.forOutsideChanges(root, model::refresh);
        model.theme.subscribe((_, theme) -> paint.accept(theme));
    }

    @FXML
    void initialize() {
        configPath.setText(Visible.line(file.toString(), 4096));
        rulesTab.selectedProperty().subscribe((_, selected) -> {
            // Not before, since a tab that is out of sight is styled and laid out all the same.
            rulesTab.setContent(editor.root());
            editor.show(declared);
            editor.setShown(selected);
        });
        Nodes.showText(settingsError, model.error);
        Nodes.showText(unreadable, model.shown.map(SettingsViewModel::damage));
    }

    @Override
    public Parent root() {
        return root;
    }

    @Override
    public void setShown(boolean shown) {
        poll.setRunning(shown);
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
}

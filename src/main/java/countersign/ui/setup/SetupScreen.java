package countersign.ui.setup;

import static java.util.Objects.requireNonNull;

import atlantafx.base.theme.Styles;
import countersign.gate.Console;
import countersign.ui.agents.AgentsScreen;
import countersign.ui.common.Fxml;
import countersign.ui.common.Navigator;
import countersign.ui.common.Nodes;
import countersign.ui.common.Screen;
import countersign.ui.common.Tasks;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.css.PseudoClass;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import org.jspecify.annotations.Nullable;

/** Three steps that can be skipped and repeated. Each page is made when it is first needed. */
public final class SetupScreen implements Screen {
    private enum Step {
        CONNECT("Connect"),
        LEVEL("Choose a level"),
        REVIEW("Rules and suggestions");

        final String label;

        Step(String label) {
            this.label = label;
        }
    }

    private final ObjectProperty<Step> step = new SimpleObjectProperty<>(Step.CONNECT);
    private final Map<Tab, Supplier<Screen>> tabs = new LinkedHashMap<>();
    private final Map<Object, Screen> made = new HashMap<>();
    private final Map<Step, Supplier<Screen>> firstSteps;
    private final Runnable finish;
    private final Parent root;
    private @Nullable Screen page;
    private boolean shown;
    private boolean used;

    @FXML
    private Label welcome;

    @FXML
    private HBox steps;

    @FXML
    private Button skip;

    @FXML
    private Button next;

    @FXML
    private StackPane pages;

    @FXML
    private TabPane reviewTabs;

    /** {@code finish} leaves the screen after its last step. */
    public SetupScreen(Console console, Tasks tasks, Navigator navigator, Runnable finish) {
        this.finish = finish;
        firstSteps = Map.of(
                Step.CONNECT,
                () -> new AgentsScreen(console, tasks, false),
                Step.LEVEL,
                () -> new LevelPage(console.levels(), tasks));
        tab("rules", "Your agents' rules", () -> new RulesPane(console, tasks));
        tab("past", "Past conversations", () -> new PastPane(console, tasks));
        tab("suggestions", "Suggestions", () -> new SuggestionsPane(console, tasks, navigator));
        root = Fxml.load("setup", this);
        root.addEventFilter(MouseEvent.MOUSE_PRESSED, _ -> used = true);
    }

    @FXML
    void initialize() {
        Nodes.show(welcome, false);
        for (Step each : Step.values()) {
            Button button = Nodes.button(
                    (steps.getChildren().size() + 1) + "  " + each.label,
                    () -> step.set(each),
                    Styles.FLAT,
                    Styles.SMALL,
                    "step");
            button.setId("step-" + each.name().toLowerCase(Locale.ROOT));
            step.subscribe(now -> button.pseudoClassStateChanged(PseudoClass.getPseudoClass("current"), now == each));
            steps.getChildren().add(button);
        }
        reviewTabs.getTabs().setAll(tabs.keySet());
        reviewTabs.getSelectionModel().selectedItemProperty().subscribe((_, _) -> showPage());
        step.subscribe(_ -> showPage());
    }

    @FXML
    void skip() {
        switch (step.get()) {
            case CONNECT -> step.set(Step.LEVEL);
            case LEVEL -> step.set(Step.REVIEW);
            case REVIEW -> {
                if (isLastPage()) {
                    finish.run();
                    step.set(Step.CONNECT);
                    reviewTabs.getSelectionModel().selectFirst();
                } else {
                    reviewTabs.getSelectionModel().selectNext();
                }
            }
        }
    }

    @FXML
    void next() {
        if (page instanceof LevelPage level) {
            level.save(() -> step.set(Step.REVIEW));
        } else {
            skip();
        }
    }

    /** Greets a person who has connected nothing yet, until they go on. */
    public void welcome() {
        Nodes.show(welcome, true);
    }

    /** Whether this is still the welcome, and the person has neither clicked nor typed in it. */
    public boolean isUntouchedWelcome() {
        return welcome.isVisible() && !used;
    }

    /** The suggestions are the last tab of the last step. */
    public void showSuggestions(Path project) {
        reviewTabs.getSelectionModel().selectLast();
        step.set(Step.REVIEW);
        ((SuggestionsPane) requireNonNull(page)).open(project);
    }

    @Override
    public Parent root() {
        return root;
    }

    @Override
    public void setShown(boolean nowShown) {
        shown = nowShown;
        Nodes.show(welcome, shown && welcome.isVisible());
        if (page != null) {
            page.setShown(shown);
        }
    }

    @Override
    public boolean press(KeyEvent key) {
        used |= !key.getCode().isModifierKey();
        return page != null && page.press(key);
    }

    private boolean isLastPage() {
        return step.get() == Step.REVIEW
                && reviewTabs
                        .getTabs()
                        .getLast()
                        .equals(reviewTabs.getSelectionModel().getSelectedItem());
    }

    private void tab(String id, String title, Supplier<Screen> content) {
        var tab = new Tab(title);
        tab.setId("tab-" + id);
        tabs.put(tab, content);
    }

    private void showPage() {
        if (page != null) {
            page.setShown(false);
        }
        Step now = step.get();
        Tab tab = reviewTabs.getSelectionModel().getSelectedItem();
        page = switch (now) {
            case CONNECT, LEVEL ->
                made.computeIfAbsent(now, _ -> {
                    Screen screen = requireNonNull(firstSteps.get(now)).get();
                    pages.getChildren().add(screen.root());
                    return screen;
                });
            case REVIEW ->
                tab == null
                        ? null
                        : made.computeIfAbsent(tab, _ -> {
                            Screen screen = requireNonNull(tabs.get(tab)).get();
                            tab.setContent(screen.root());
                            return screen;
                        });
        };
        Node inView = now == Step.REVIEW ? reviewTabs : requireNonNull(page).root();
        pages.getChildren().forEach(child -> Nodes.show(child, child.equals(inView)));
        Nodes.show(welcome, now == Step.CONNECT && welcome.isVisible());
        Nodes.show(skip, now == Step.LEVEL);
        next.setText(isLastPage() ? "Done" : "Next");
        // The other pages have a button of their own that stores something.
        next.getStyleClass().remove(Styles.ACCENT);
        if (now == Step.LEVEL) {
            next.getStyleClass().add(Styles.ACCENT);
        }
        if (shown && page != null) {
            inView.applyCss();
            page.setShown(true);
        }
    }
}

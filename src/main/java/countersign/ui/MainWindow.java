package countersign.ui;

import static java.util.Objects.requireNonNull;

import countersign.call.ConversationId;
import countersign.gate.Console;
import countersign.gate.Pending;
import countersign.ui.activity.ActivityScreen;
import countersign.ui.agents.AgentsScreen;
import countersign.ui.common.Fxml;
import countersign.ui.common.Navigator;
import countersign.ui.common.Nodes;
import countersign.ui.common.Screen;
import countersign.ui.common.Shortcut;
import countersign.ui.common.Tasks;
import countersign.ui.conversations.ConversationsScreen;
import countersign.ui.presence.CompactMode;
import countersign.ui.presence.Identity;
import countersign.ui.presence.Quitting;
import countersign.ui.projects.ProjectsScreen;
import countersign.ui.queue.QueueScreen;
import countersign.ui.settings.SettingsScreen;
import countersign.ui.setup.SetupScreen;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.stage.Stage;
import org.jspecify.annotations.Nullable;

/** The window: its screens, each made when first needed, and the keys that lead to them. */
public final class MainWindow implements Navigator {
    static final int WIDTH = 1240;
    static final int HEIGHT = 800;
    static final int MIN_WIDTH = 900;
    static final int MIN_HEIGHT = 480;

    private final Console console;
    private final Stage stage;
    private final Tasks tasks;
    private final CompactMode compact;
    private final MainViewModel model;
    private final MainController controller;
    private final Map<Place, Screen> screens = new EnumMap<>(Place.class);
    private final Set<KeyCode> held = EnumSet.noneOf(KeyCode.class);
    private @Nullable Screen inView;
    private @Nullable ShortcutSheet sheet;

    public MainWindow(Console console, Stage stage) {
        this.console = console;
        this.stage = stage;
        this.tasks = Tasks.forWindow(console.notices()::report);
        this.compact = new CompactMode(stage);
        this.model = new MainViewModel(
                console.notices(),
                console.waiting(),
                console.board(),
                console.conversations(),
                console.levels(),
                tasks);
        console.watch(tasks.coalesced(model::refresh));
        console.board().watch(tasks.coalesced(model::count));
        this.controller = new MainController(model, this, this::showShortcuts);
    }

    /** Fills the stage, which is then ready to be shown. */
    public void build() {
        // A first layout at another width than the remembered one would shift the dividers.
        double width = Double.isNaN(stage.getWidth()) ? WIDTH : stage.getWidth();
        var scene = new Scene(Fxml.load("main", controller), width, HEIGHT);
        scene.getStylesheets()
                .add(requireNonNull(MainWindow.class.getResource("/css/countersign.css"))
                        .toExternalForm());
        scene.addEventFilter(KeyEvent.KEY_PRESSED, this::press);
        scene.addEventFilter(KeyEvent.KEY_RELEASED, key -> held.remove(key.getCode()));
        scene.addEventFilter(KeyEvent.ANY, MainWindow::dropIfForHidden);
        stage.focusedProperty().subscribe(held::clear);
        stage.setScene(scene);
        joinDesktop(scene);
        current();
        model.place.subscribe((_, place) -> {
            boolean isNew = !screens.containsKey(place);
            screen(place);
            // Making a screen and styling it are both slow, so a key or a card gets its turn between the two.
            if (isNew) {
                Platform.runLater(this::current);
            } else {
                current();
            }
        });
        stage.titleProperty()
                .bind(model.needed.map(
                        count -> count.intValue() == 0 ? "Countersign" : "Countersign (" + count + " waiting)"));
        stage.setMinWidth(MIN_WIDTH);
        stage.setMinHeight(MIN_HEIGHT);
        Identity.give(stage);
    }

    Stage stage() {
        return stage;
    }

    void show(Place place) {
        model.place.set(place);
    }

    /** Call it before {@link #build}. */
    public void remember(WindowMemory memory) {
        memory.keepBounds(stage);
        model.place.subscribe(place -> memory.keepDivider(place, screen(place).root()));
    }

    /** Goes to the first run's steps, and back at the first call unless the person has begun to use it. */
    public void welcome() {
        if (model.waiting.get() > 0) {
            return;
        }
        var setup = (SetupScreen) open(Place.SETUP);
        setup.welcome();
        model.waiting.subscribe((_, _) -> {
            if (setup.isUntouchedWelcome()) {
                model.place.set(Place.QUEUE);
            }
        });
    }

    @Override
    public void showConversation(ConversationId conversation) {
        conversations().open(conversation);
    }

    @Override
    public void showGrant(ConversationId conversation, long ruleId) {
        conversations().open(conversation, ruleId);
    }

    @Override
    public void showProjectGrant(Path project, long ruleId) {
        ((ProjectsScreen) open(Place.PROJECTS)).open(project, ruleId);
    }

    @Override
    public void showUserGrant(long ruleId) {
        ((ProjectsScreen) open(Place.PROJECTS)).openEveryProject(ruleId);
    }

    @Override
    public void showSuggestions(Path project) {
        ((SetupScreen) open(Place.SETUP)).showSuggestions(project);
    }

    @Override
    public void showCall(long callId) {
        activity().showCall(callId);
    }

    @Override
    public void showCallsOfRule(long ruleId, String text) {
        activity().showCallsOfRule(ruleId, text);
    }

    @Override
    public void showCallsOf(ConversationId conversation) {
        activity().showCallsOf(conversation);
    }

    private void joinDesktop(Scene scene) {
        new Quitting(console.waiting(), console::release, tasks, stage).install();
        console.onRaise(tasks.coalesced(this::raise));
        model.compact.bind(compact.on());
        compact.shrinkWhenIdle(((QueueScreen) screen(Place.QUEUE)).stripHeight());
        // Only the Queue fits the compact window.
        Nodes.showWhen(scene.lookup(".side-bar"), compact.on().not());
        compact.on().subscribe(on -> model.place.set(on ? Place.QUEUE : model.place.get()));
        model.place.subscribe(place -> compact.on().set(compact.on().get() && place == Place.QUEUE));
    }

    /** Raises the window with the card of the first of these calls that still waits. */
    void raiseCard(List<Pending> calls) {
        ((QueueScreen) open(Place.QUEUE)).select(calls);
        raise();
    }

    /** Guards the card first: any program can raise the window, just as the person presses a key meant for another. */
    private void raise() {
        ((QueueScreen) screen(Place.QUEUE)).guard();
        stage.setIconified(false);
        stage.toFront();
        stage.requestFocus();
    }

    private ConversationsScreen conversations() {
        return (ConversationsScreen) open(Place.CONVERSATIONS);
    }

    private ActivityScreen activity() {
        return (ActivityScreen) open(Place.ACTIVITY);
    }

    /** The screen of the chosen place, brought into view if it is not yet. */
    private Screen current() {
        Screen chosen = screen(model.place.get());
        if (!chosen.equals(inView)) {
            if (inView != null) {
                inView.setShown(false);
            }
            inView = chosen;
            controller.show(chosen.root());
            // A split pane has no children, and so none that can take the focus, until it has its skin.
            chosen.root().applyCss();
            chosen.setShown(true);
        }
        return chosen;
    }

    private Screen open(Place place) {
        show(place);
        return current();
    }

    private Screen screen(Place place) {
        return screens.computeIfAbsent(place, _ -> switch (place) {
            case QUEUE -> new QueueScreen(console, tasks, this, compact.on());
            case CONVERSATIONS -> new ConversationsScreen(console, tasks, this);
            case PROJECTS -> new ProjectsScreen(console, tasks, this);
            case AGENTS -> new AgentsScreen(console, tasks, true);
            case SETUP -> new SetupScreen(console, tasks, this, () -> show(Place.QUEUE));
            case SETTINGS ->
                new SettingsScreen(
                        console,
                        tasks,
                        this,
                        colours -> Theme.of(colours).apply(),
                        () -> model.place.set(Place.AGENTS));
            case ACTIVITY -> new ActivityScreen(console, tasks, this);
        });
    }

    private void showShortcuts() {
        if (sheet == null) {
            sheet = new ShortcutSheet(stage);
        }
        sheet.show();
    }

    /** A control that has just been hidden keeps the focus until the next frame, and would act on the key unseen. */
    private static void dropIfForHidden(KeyEvent key) {
        if (key.getTarget() instanceof Node target
                && !Stream.iterate(target, Objects::nonNull, Node::getParent).allMatch(Node::isVisible)) {
            key.consume();
        }
    }

    private void press(KeyEvent key) {
        // A key that is held down repeats, and must not answer one card after another.
        if (!held.add(key.getCode()) && key.isAltDown() && key.getCode().isLetterKey()) {
            key.consume();
            return;
        }
        Optional<Place> place = Stream.of(Place.values())
                .filter(one -> one.shortcut().matches(key))
                .findFirst();
        if (place.isPresent()) {
            model.place.set(place.get());
            key.consume();
        } else if (Shortcut.SHEET.matches(key)) {
            showShortcuts();
            key.consume();
        } else if (current().press(key)) {
            key.consume();
        }
    }
}

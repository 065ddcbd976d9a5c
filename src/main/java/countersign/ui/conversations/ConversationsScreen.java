package countersign.ui.conversations;

import countersign.call.ConversationId;
import countersign.gate.Console;
import countersign.history.conversations.ConversationFilter;
import countersign.text.Visible;
import countersign.ui.common.EmptyState;
import countersign.ui.common.Fxml;
import countersign.ui.common.Navigator;
import countersign.ui.common.Nodes;
import countersign.ui.common.Poll;
import countersign.ui.common.Screen;
import countersign.ui.common.Shortcut;
import countersign.ui.common.Tasks;
import countersign.ui.grants.GrantsPane;
import java.time.Duration;
import java.util.List;
import javafx.fxml.FXML;
import javafx.scene.Parent;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ToggleButton;
import javafx.scene.input.KeyEvent;

/** The conversations of either source on the left, and the grants of one of them on the right. */
public final class ConversationsScreen implements Screen {

    private static final Duration TIMES_GO_STALE = Duration.ofMinutes(1);

    private final ConversationsViewModel model;
    private final GrantsPane grants;
    private final ListController list;
    private final DetailController detail;
    private final LevelMenu level;
    private final Parent root;
    private final List<Poll> polls;
    private boolean shown;
    private long hiddenAt = System.nanoTime();

    @FXML
    private ToggleButton ownSource;

    @FXML
    private ToggleButton slothSource;

    @FXML
    private Label storeName;

    @FXML
    private Parent listing;

    @FXML
    private Parent nothingOpen;

    @FXML
    private EmptyState nothing;

    @FXML
    private Button clearFilters;

    public ConversationsScreen(Console console, Tasks tasks, Navigator navigator) {
        var own = new OwnSource(console.database(), console.activity(), console.conversations(), console.board());
        model = new ConversationsViewModel(
                console.home(), own, console.conversations(), console.gate(), console.notices(), tasks);
        // The disk is read while the nodes are made.
        model.list.refresh();
        grants = new GrantsPane(console, tasks, navigator);
        list = new ListController(model.list);
        level = new LevelMenu(console.levels(), tasks);
        detail = new DetailController(model, grants, level, navigator);
        root = Fxml.load("conversations", this, list, detail, new SourcesController(model.sources));
        var poll = Poll.forOutsideChanges(root, this::refresh);
        polls = List.of(poll, new Poll(root, TIMES_GO_STALE, list::redrawTimes));
        console.watch(poll::changed);
        console.activity().watch(poll::changed);
    }

    @FXML
    void initialize() {
        Nodes.showText(
                storeName,
                model.list.source.map(source -> source instanceof SlothSource sloth
                        ? Visible.line(sloth.path().toString(), 300)
                        : ""));
        Nodes.showWhen(
                nothingOpen,
                model.list
                        .selected
                        .isNull()
                        .and(model.list.answered.isNotNull())
                        .and(model.sources.asking.not()));
        model.list.source.subscribe(_ -> showSource());
        model.sources.asking.subscribe(asking -> {
            showSource();
            listing.setVisible(!asking);
            if (!asking && shown) {
                list.focus();
            }
        });
        model.confirmingDelete.subscribe((_, confirming) -> {
            if (!confirming) {
                list.focus();
            }
        });
        model.list.answered.subscribe(_ -> explainEmptiness());
        model.list.problem.subscribe(_ -> explainEmptiness());
    }

    @FXML
    void showOwn() {
        model.sources.showOwn();
        showSource();
    }

    @FXML
    void showSloth() {
        model.sources.showSloth();
        select(false);
    }

    @FXML
    void askForStore() {
        model.sources.ask();
    }

    @FXML
    void clearFilters() {
        model.list.clearFilters();
    }

    public void open(ConversationId conversation) {
        grants.summarized().set(true);
        model.open(conversation, list::scrollToSelected);
    }

    /** Opens the conversation at the grant that has this id in the record of calls. */
    public void open(ConversationId conversation, long ruleId) {
        model.open(conversation, () -> {
            list.scrollToSelected();
            grants.select(ruleId);
        });
    }

    @Override
    public Parent root() {
        return root;
    }

    @Override
    public void setShown(boolean nowShown) {
        shown = nowShown;
        grants.setShown(shown);
        polls.forEach(poll -> poll.setRunning(shown));
        if (shown) {
            refresh();
            if (System.nanoTime() - hiddenAt > TIMES_GO_STALE.toNanos()) {
                list.redrawTimes();
            }
            list.focus();
        } else {
            hiddenAt = System.nanoTime();
        }
    }

    @Override
    public boolean press(KeyEvent key) {

        if (Shortcut.SEARCH.matches(key)) {
            list.focusSearch();
        } else if (Shortcut.OPEN_STORE.matches(key)) {
            askForStore();
        } else if (Shortcut.CANCEL.matches(key) && model.sources.asking.get()) {
            model.sources.cancel();
        } else if (Shortcut.CANCEL.matches(key) && model.confirmingDelete.get()) {
            detail.keep();
        } else if (Shortcut.REMOVE.matches(key) && list.hasFocus()) {
            model.askToDelete();
        } else {
            return detail.press(key);
        }
        return true;
    }

    private void refresh() {
        model.refresh();
        level.refresh();
    }

    private void showSource() {
        boolean own = model.list.source.get() instanceof OwnSource && !model.sources.asking.get();
        select(own);
    }

    /** No toggle group: Tab would skip one of the two, and an arrow key would select it without opening it. */
    private void select(boolean own) {
        ownSource.setSelected(own);
        slothSource.setSelected(!own);
    }

    private void explainEmptiness() {
        ListViewModel.Query query = model.list.answered.get();
        boolean filtered = query != null && !query.filter().equals(ConversationFilter.ALL);
        Nodes.show(clearFilters, filtered);
        if (!model.list.problem.get().isEmpty()) {
            nothing.say("Nothing can be listed", "The cause is shown on the left.");
        } else if (filtered) {
            nothing.say("No conversation matches", "A search looks for each word in titles, projects and grants.");
        } else if (model.list.source.get() instanceof SlothSource) {
            nothing.say("This store has no conversations", "They appear here as Gaunt Sloth records them.");
        } else {
            nothing.say(
                    "No conversations yet",
                    "Each one appears here with what it may do unasked.\nTo connect an agent, open Agents in the side bar.");
        }
    }
}

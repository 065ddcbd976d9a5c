package countersign.ui.activity;

import countersign.agent.rules.LikelyRules;
import countersign.call.ConversationId;
import countersign.gate.Console;
import countersign.history.calls.CallFilter;
import countersign.history.recording.ActivityLog;
import countersign.text.Words;
import countersign.ui.common.EmptyState;
import countersign.ui.common.Fxml;
import countersign.ui.common.ListKeys;
import countersign.ui.common.Navigator;
import countersign.ui.common.Nodes;
import countersign.ui.common.Poll;
import countersign.ui.common.Screen;
import countersign.ui.common.Shortcut;
import countersign.ui.common.Tasks;
import javafx.fxml.FXML;
import javafx.scene.Parent;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import org.jspecify.annotations.Nullable;

/** Binds the Activity screen to its view-model. */
public final class ActivityScreen implements Screen {
    private final ActivityViewModel model;
    private final FiltersController filters;
    private final Navigator navigator;
    private final CallRows rows;
    private final Parent root;
    private final Poll poll;
    private @Nullable CallController detail;

    @FXML
    private ListView<ListRow> calls;

    @FXML
    private EmptyState noCalls;

    @FXML
    private Button newer;

    @FXML
    private StackPane side;

    @FXML
    private EmptyState missing;

    @FXML
    private HBox retention;

    @FXML
    private TextField keepDays;

    @FXML
    private Button saveKeepDays;

    @FXML
    private Label inMemory;

    @FXML
    private Label status;

    public ActivityScreen(Console console, Tasks tasks, Navigator navigator) {
        model = new ActivityViewModel(
                console.database(),
                console.activity(),
                console.config(),
                console.waiting(),
                new RuleStatusLookup(console.rules(), console.conversations()),
                new LikelyRules(console.home(), console.rules().policy()),
                tasks);
        this.navigator = navigator;
        var late = new LatePanes(tasks);
        filters = new FiltersController(model, late);
        root = Fxml.load("activity", this, filters);
        rows = new CallRows(calls, model.list, model.statuses, model.waiting);
        rows.bind(tasks);
        bindSide(late);
        poll = Poll.forOutsideChanges(root, model::refresh);
        console.watch(poll::changed);
        console.activity().watch(poll::changed);
    }

    @FXML
    void initialize() {
        bindList();
        bindFooter();
    }

    public void showCall(long id) {
        model.showCall(id);
        calls.scrollTo(0);
    }

    public void showCallsOfRule(long rule, String text) {
        model.showCallsOfRule(rule, text);
        calls.requestFocus();
    }

    public void showCallsOf(ConversationId conversation) {
        model.showCallsOf(conversation);
        calls.requestFocus();
    }

    @Override
    public Parent root() {
        return root;
    }

    @Override
    public void setShown(boolean shown) {
        poll.setRunning(shown);
        if (shown) {
            model.resume();
            calls.requestFocus();
        }
    }

    @Override
    public boolean press(KeyEvent key) {
        if (Shortcut.SEARCH.matches(key)) {
            ListKeys.focus(filters.search());
        } else if (Shortcut.CANCEL.matches(key) && keepDays.isFocused()) {
            keepDays.setText(model.footer.keepDays.get());
        } else if (Shortcut.CANCEL.matches(key) && (filters.search().isFocused() || calls.isFocused())) {
            stepBack();
        } else if (Shortcut.OPEN.matches(key) && calls.isFocused()) {
            if (!rows.unfoldSelected() && detail != null) {
                detail.openGrant();
            }
        } else {
            return false;
        }
        return true;
    }

    /** From a call to the overview, and from there to the whole list. */
    private void stepBack() {
        if (calls.isFocused() && model.list.selected.get() != null) {
            model.list.selected.set(null);
        } else {
            model.filters.clear();
        }
    }

    private void bindList() {
        ListKeys.search(filters.search(), calls);
        model.filters.all.subscribe(_ -> calls.scrollTo(0));
        Nodes.showWhen(newer, model.list.hasNewer);
        newer.setOnAction(_ -> {
            model.showNewest();
            calls.scrollTo(0);
            calls.requestFocus();
        });
        model.list.searching.subscribe(_ -> explainEmptyList());
        model.list.problem.subscribe(this::explainEmptyList);
    }

    private void bindSide(LatePanes late) {
        Nodes.showWhen(missing, model.missing);
        var overview = new OverviewController(model);
        late.load("activity-overview", overview, pane -> {
            overview.bind();
            Nodes.showWhen(
                    pane,
                    model.overview.shown.isNotNull().and(model.open.isNull()).and(model.missing.not()));
            side.getChildren().add(pane);
        });
        model.open.subscribe(call -> {
            if (call != null && detail == null) {
                detail = new CallController(model, navigator);
                side.getChildren().add(Fxml.load("recorded-call", detail));
            }
        });
    }

    private void bindFooter() {
        Nodes.show(retention, model.footer.isDurable());
        Nodes.show(inMemory, !model.footer.isDurable());
        inMemory.setText("No history is written. The newest " + Words.count(ActivityLog.IN_MEMORY_CALLS, "call")
                + " are kept until the console closes.");
        model.footer.keepDays.subscribe(keepDays::setText);
        Nodes.showWhen(saveKeepDays, keepDays.textProperty().isNotEqualTo(model.footer.keepDays));
        saveKeepDays.setOnAction(_ -> model.footer.saveKeepDays(keepDays.getText()));
        keepDays.setOnAction(saveKeepDays.getOnAction());
        Nodes.showText(status, model.footer.status);
    }

    private void explainEmptyList() {
        if (!model.list.problem.get().isEmpty()) {
            noCalls.say("The calls cannot be read", "The cause is shown above.");
        } else if (model.list.searching.get()) {
            noCalls.say("Searching…", "");
        } else if (model.filters.all.getValue().equals(CallFilter.ALL)) {
            noCalls.say("No calls yet", "Every call of a connected agent is listed here, with what decided it.");
        } else {
            noCalls.say("No calls match", "Clear the filters to see every call.");
        }
    }
}

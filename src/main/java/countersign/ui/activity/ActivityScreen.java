package countersign.ui.activity;

import countersign.call.ConversationId;
import countersign.gate.Console;
import countersign.history.ActivityLog;
import countersign.history.CallFilter;
import countersign.history.RecordedCall;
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
import java.time.Duration;
import javafx.beans.binding.Bindings;
import javafx.fxml.FXML;
import javafx.scene.Parent;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;

/** Binds the Activity screen to its view-model. */
public final class ActivityScreen implements Screen {
    private final ActivityViewModel model;
    private final FiltersController filters;
    private final CallController detail;
    private final Parent root;
    private final Poll poll;

    @FXML
    private ListView<RecordedCall> calls;

    @FXML
    private EmptyState noCalls;

    @FXML
    private Button newer;

    @FXML
    private EmptyState noSelection;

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
                tasks);
        detail = new CallController(model, navigator);
        filters = new FiltersController(model);
        root = Fxml.load("activity", this, filters, detail);
        poll = new Poll(root, Duration.ofSeconds(5), model::refresh);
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
            model.filters.clear();
        } else if (Shortcut.OPEN.matches(key) && calls.isFocused()) {
            detail.openGrant();
        } else {
            return false;
        }
        return true;
    }

    private void bindList() {
        new CallRows(calls, model.list, model.statuses, model.waiting).bind();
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
        Nodes.showWhen(noSelection, model.open.isNull().and(model.missing.or(Bindings.isNotEmpty(calls.getItems()))));
        model.missing.subscribe(missing -> noSelection.say(
                missing ? "This call is not in the record" : "Select a call",
                missing
                        ? "It was pruned, or deleted with its conversation."
                        : "See its input, what decided it, and why."));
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

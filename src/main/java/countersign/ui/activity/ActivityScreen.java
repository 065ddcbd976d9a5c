package countersign.ui.activity;

import countersign.call.ConversationId;
import countersign.call.Outcome;
import countersign.gate.Console;
import countersign.history.ActivityLog;
import countersign.history.CallFilter;
import countersign.history.RecordedCall;
import countersign.project.ProjectLists;
import countersign.text.Visible;
import countersign.text.Words;
import countersign.ui.common.EmptyState;
import countersign.ui.common.Fxml;
import countersign.ui.common.ListKeys;
import countersign.ui.common.Navigator;
import countersign.ui.common.Nodes;
import countersign.ui.common.Screen;
import countersign.ui.common.Shortcut;
import countersign.ui.common.Tasks;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import javafx.animation.PauseTransition;
import javafx.beans.binding.Bindings;
import javafx.fxml.FXML;
import javafx.scene.Parent;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.stage.FileChooser;

/** Binds the Activity screen to its view-model. */
public final class ActivityScreen implements Screen {
    /** However fast calls come, the list is drawn no more often than this. */
    private static final double REFRESH_MILLIS = 400;

    private final ActivityViewModel model;
    private final PauseTransition refresh = new PauseTransition(javafx.util.Duration.millis(REFRESH_MILLIS));
    private final CallController detail;
    private final Parent root;
    private boolean shown;

    @FXML
    private TextField search;

    @FXML
    private Button export;

    @FXML
    private ComboBox<Optional<Outcome.Decision>> outcome;

    @FXML
    private ComboBox<Optional<Outcome.By>> decider;

    @FXML
    private ComboBox<Optional<String>> agent;

    @FXML
    private ComboBox<Optional<Path>> project;

    @FXML
    private Button clear;

    @FXML
    private Button subject;

    @FXML
    private Label problem;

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
        model = new ActivityViewModel(console, tasks);
        detail = new CallController(model, navigator);
        root = Fxml.load("activity", this, detail);
        refresh.setOnFinished(_ -> model.refresh());
        Runnable changed = tasks.coalesced(() -> {
            if (shown) {
                refresh.play();
            }
        });
        console.watch(changed);
        console.activity().watch(changed);
    }

    @FXML
    void initialize() {
        bindFilters();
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
    public void setShown(boolean nowShown) {
        shown = nowShown;
        if (shown) {
            model.resume();
            calls.requestFocus();
        }
    }

    @Override
    public boolean press(KeyEvent key) {
        if (Shortcut.SEARCH.matches(key)) {
            ListKeys.focus(search);
        } else if (Shortcut.CANCEL.matches(key) && keepDays.isFocused()) {
            keepDays.setText(model.keepDays.get());
        } else if (Shortcut.CANCEL.matches(key) && (search.isFocused() || calls.isFocused())) {
            model.filters.clear();
        } else if (Shortcut.OPEN.matches(key) && calls.isFocused()) {
            detail.openGrant();
        } else {
            return false;
        }
        return true;
    }

    private void bindFilters() {
        Filters filters = model.filters;
        search.textProperty().bindBidirectional(filters.text);
        FilterBox.bind(outcome, filters.outcome, "Any outcome", List.of(Outcome.Decision.values()), Wording::outcome);
        FilterBox.bind(decider, filters.decider, "Decided by any", List.of(Outcome.By.values()), Wording::decider);
        FilterBox.bind(agent, filters.agent, "Any agent", model.agents, ConversationId::agentName);
        FilterBox.bind(
                project,
                filters.project,
                "Any project",
                model.projects,
                path -> Visible.line(ProjectLists.name(path) + "  (" + path + ")", 100));
        Nodes.showText(subject, filters.subjectName);
        subject.setOnAction(_ -> filters.clearSubject());
        Nodes.showWhen(clear, filters.all.map(filter -> !filter.equals(CallFilter.ALL)));
        clear.setOnAction(_ -> filters.clear());
        filters.all.subscribe(_ -> calls.scrollTo(0));
        export.disableProperty().bind(model.exporting.or(Bindings.isEmpty(calls.getItems())));
        export.setOnAction(_ -> chooseExport());
    }

    private void bindList() {
        new CallRows(calls, model.list, model.standings, model.waiting).bind();
        ListKeys.search(search, calls);
        Nodes.showText(problem, model.list.problem);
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
        retention.setVisible(model.isDurable());
        retention.setManaged(model.isDurable());
        Nodes.showWhen(inMemory, retention.visibleProperty().not());
        inMemory.setText("No history is written. The newest " + Words.count(ActivityLog.IN_MEMORY_CALLS, "call")
                + " are kept until the console closes.");
        model.keepDays.subscribe(keepDays::setText);
        Nodes.showWhen(saveKeepDays, keepDays.textProperty().isNotEqualTo(model.keepDays));
        saveKeepDays.setOnAction(_ -> model.saveKeepDays(keepDays.getText()));
        keepDays.setOnAction(saveKeepDays.getOnAction());
        Nodes.showText(status, model.status);
    }

    private void explainEmptyList() {
        if (!model.list.problem.get().isEmpty()) {
            noCalls.say("The calls cannot be read", "The cause is shown above. Come back to this screen to try again.");
        } else if (model.list.searching.get()) {
            noCalls.say("Searching…", "");
        } else if (model.filters.all.getValue().equals(CallFilter.ALL)) {
            noCalls.say("No calls yet", "Every call of a connected agent is listed here, with what decided it.");
        } else {
            noCalls.say("No calls match", "Clear the filters to see every call.");
        }
    }

    private void chooseExport() {
        var chooser = new FileChooser();
        chooser.setTitle("Export the filtered calls as JSON Lines");
        chooser.setInitialFileName("countersign-activity.jsonl");
        File file = chooser.showSaveDialog(root.getScene().getWindow());
        if (file != null) {
            model.export(file.toPath());
        }
    }
}

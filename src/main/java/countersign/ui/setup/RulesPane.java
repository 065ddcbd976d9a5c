package countersign.ui.setup;

import countersign.editor.Editor;
import countersign.gate.Console;
import countersign.text.Words;
import countersign.ui.common.EmptyState;
import countersign.ui.common.Fxml;
import countersign.ui.common.ListKeys;
import countersign.ui.common.Nodes;
import countersign.ui.common.Screen;
import countersign.ui.common.Shortcut;
import countersign.ui.common.Tasks;
import countersign.ui.setup.RulesViewModel.Line;
import java.nio.file.Path;
import java.util.Map;
import javafx.beans.binding.Bindings;
import javafx.fxml.FXML;
import javafx.scene.Parent;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;

/** Binds the list of the agents' own rules to its view-model. */
public final class RulesPane implements Screen {
    private final RulesViewModel model;
    private final Path user;
    private final Parent root;

    @FXML
    private Label rulesSummary;

    @FXML
    private Button acceptRules;

    @FXML
    private HBox rulesReceipt;

    @FXML
    private Label receiptText;

    @FXML
    private Button undoRules;

    @FXML
    private Label rulesProblem;

    @FXML
    private ListView<Line> ownRules;

    @FXML
    private EmptyState noRules;

    RulesPane(Console console, Tasks tasks) {
        model = new RulesViewModel(
                new RuleOffers(console.home(), console.rules(), console.projects(), console.database()),
                new Editor(console.gate()::edit),
                tasks);
        user = console.home().user();
        root = Fxml.load("own-rules", this);
    }

    @FXML
    void initialize() {
        rulesSummary.textProperty().bind(model.summary);
        acceptRules
                .textProperty()
                .bind(model.ticked.map(
                        ticked -> ticked.isEmpty() ? "Accept" : "Accept " + Words.count(ticked.size(), "rule")));
        acceptRules
                .disableProperty()
                .bind(Bindings.createBooleanBinding(
                        () -> model.busy.get() || model.ticked.get().isEmpty(), model.busy, model.ticked));
        acceptRules.setOnAction(_ -> model.accept());
        receiptText.textProperty().bind(model.receipt);
        Nodes.showWhen(rulesReceipt, model.receipt.isNotEmpty());
        Nodes.showWhen(undoRules, model.made.map(steps -> !steps.isEmpty()));
        undoRules.disableProperty().bind(model.busy);
        undoRules.setOnAction(_ -> model.undo());
        Nodes.showText(rulesProblem, model.problem);
        ListKeys.startAtFirstRow(ownRules);
        ownRules.setCellFactory(_ -> new RuleCell(model, user));
        ownRules.addEventFilter(KeyEvent.KEY_PRESSED, key -> {
            Line line = ownRules.getSelectionModel().getSelectedItem();
            if (key.getCode() == KeyCode.SPACE && line != null) {
                model.toggle(line);
                key.consume();
            }
        });
        model.lines.subscribe(lines -> {
            if (lines != null) {
                noRules.say(
                        "No rules found",
                        "Your agents keep no permission rules for you, or for a project known here."
                                + " A project is known after its first call, or once past conversations are imported.");
                ownRules.getItems().setAll(lines);
            }
        });
    }

    @Override
    public Parent root() {
        return root;
    }

    @Override
    public void setShown(boolean shown) {
        if (shown) {
            model.refresh();
        }
    }

    @Override
    public boolean press(KeyEvent key) {
        return Shortcut.run(key, Map.of(Shortcut.UNDO, model::undo));
    }
}

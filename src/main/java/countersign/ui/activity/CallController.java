package countersign.ui.activity;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import atlantafx.base.theme.Styles;
import countersign.history.calls.CallDetail;
import countersign.history.calls.RecordedCall;
import countersign.history.calls.RecordedRule;
import countersign.policy.Origin;
import countersign.text.Visible;
import countersign.ui.code.CodeView;
import countersign.ui.common.Navigator;
import countersign.ui.common.Nodes;
import java.util.Optional;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** Binds the detail of the selected call, and its links to the grants and the conversation. */
public final class CallController {
    private static final int MAX_FACT = 2000;

    private final ActivityViewModel model;
    private final Navigator navigator;

    @FXML
    private ScrollPane pane;

    @FXML
    private Label tool;

    @FXML
    private Label time;

    @FXML
    private HBox verdict;

    @FXML
    private VBox rules;

    @FXML
    private CodeView input;

    @FXML
    private Label altered;

    @FXML
    private Hyperlink conversation;

    @FXML
    private Button conversationCalls;

    @FXML
    private GridPane facts;

    CallController(ActivityViewModel model, Navigator navigator) {
        this.model = model;
        this.navigator = navigator;
    }

    @FXML
    void initialize() {
        Nodes.showWhen(pane, model.open.isNotNull());
        altered.managedProperty().bind(altered.visibleProperty());
        model.open.subscribe(_ -> showOpen());
        model.waiting.subscribe((before, now) -> {
            Long id = model.list.selected.get();
            if (id != null && before.contains(id) != now.contains(id)) {
                showOpen();
            }
        });
    }

    /** Goes to the first grant of the open call that is still in force. */
    void openGrant() {
        if (rules.lookup(".open-grant") instanceof Button button && pane.isVisible()) {
            button.fire();
        }
    }

    private boolean waits() {
        OpenCall open = model.open.get();
        return open != null && model.waiting.get().contains(open.detail().call().id());
    }

    private void showOpen() {
        Optional.ofNullable(model.open.get()).ifPresent(this::show);
    }

    private void show(OpenCall open) {
        CallDetail detail = open.detail();
        RecordedCall call = detail.call();
        tool.setText(Visible.line(call.tool(), 200));
        time.setText(Wording.fullTime(call.at()));
        var outcome = new OutcomeLabel();
        outcome.show(call, waits());
        verdict.getChildren()
                .setAll(
                        outcome,
                        Nodes.tag("·", "cause"),
                        Nodes.stretched(Nodes.label(waits() ? Wording.IN_QUEUE : Wording.cause(call))));
        rules.getChildren()
                .setAll(call.rules().stream()
                        .map(rule ->
                                rule(call, rule, requireNonNull(open.statuses().get(rule.id()))))
                        .toList());
        input.listingProperty().set(open.listing());
        altered.setVisible(!detail.whole());
        conversation.setText(call.conversationLabel());
        conversation.setOnAction(_ -> navigator.showConversation(call.conversation()));
        conversationCalls.setOnAction(_ -> navigator.showCallsOf(call.conversation()));
        facts.getChildren().clear();
        fact("Dangers", call.effects() == null ? "Not classed: an earlier version recorded it" : Wording.dangers(call));
        fact("Other fields", open.otherFields());
        fact("Reason", waits() ? "" : detail.reason());
        fact("Ran", waits() ? "" : Wording.ran(call));
        open.ownRules()
                .forEach(rule ->
                        fact("Probably by", rule.text() + " in " + rule.file().path()));
        fact("Agent", call.conversation().agentName());
        fact("Source", call.imported() ? "Imported from the agent's transcript" : "");
        fact("Subagent", requireNonNullElse(detail.subagent(), ""));
        fact("Folder", detail.cwd());
        fact(
                "Project",
                call.project().toString().equals(detail.cwd())
                        ? ""
                        : call.project().toString());
    }

    private void fact(String name, String value) {
        if (!value.isEmpty()) {
            facts.addRow(
                    facts.getRowCount(),
                    Nodes.tag(name, "fact-name"),
                    Nodes.paragraph(Visible.line(value, MAX_FACT), "fact"));
        }
    }

    private Node rule(RecordedCall call, RecordedRule rule, RuleStatus status) {
        Label state = Nodes.tag(status.label(), "chip");
        state.setGraphic(Nodes.icon(status == RuleStatus.IN_FORCE ? Feather.CHECK : Feather.X));
        String role = Wording.place(rule.origin()) + (rule.made() ? " made by this answer" : " that decided this call");
        HBox links = Nodes.row(4, state, Nodes.stretched(new Region()));
        if (rule.origin() != Origin.CONFIG && status == RuleStatus.IN_FORCE) {
            links.getChildren().add(Nodes.button("Open grant", () -> open(call, rule), Styles.SMALL, "open-grant"));
        }
        links.getChildren()
                .add(Nodes.button(
                        "Its calls",
                        () -> navigator.showCallsOfRule(rule.id(), Wording.rule(rule)),
                        Styles.SMALL,
                        "rule-calls"));
        var box = new VBox(4, Nodes.label(role, "caption"), Nodes.paragraph(Wording.rule(rule)), links);
        box.getStyleClass().add("named-rule");
        return box;
    }

    private void open(RecordedCall call, RecordedRule rule) {
        if (rule.origin() == Origin.USER) {
            navigator.showUserGrant(rule.id());
        } else if (rule.project() != null) {
            navigator.showProjectGrant(rule.project(), rule.id());
        } else {
            navigator.showGrant(call.conversation(), rule.id());
        }
    }
}

package countersign.ui.agents;

import static java.util.Objects.requireNonNull;

import countersign.agent.health.Diagnosis;
import countersign.agent.health.Profile;
import countersign.gate.Console;
import countersign.text.Visible;
import countersign.ui.code.CodeView;
import countersign.ui.common.Fxml;
import countersign.ui.common.Nodes;
import countersign.ui.common.Poll;
import countersign.ui.common.Screen;
import countersign.ui.common.Shortcut;
import countersign.ui.common.Tasks;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Binds the list of agents, the selected one's state, and the change that connecting it would make. */
public final class AgentsScreen implements Screen {
    private final AgentsViewModel model;
    private final Parent root;
    private final Poll poll;
    private boolean following;
    private boolean used;

    @FXML
    private ListView<Source> agents;

    @FXML
    private Node welcome;

    @FXML
    private Node overview;

    @FXML
    private Label title;

    @FXML
    private Label summary;

    @FXML
    private Button connect;

    @FXML
    private Button disconnect;

    @FXML
    private Label outcome;

    @FXML
    private Label failure;

    @FXML
    private Node agentPane;

    @FXML
    private Label whereabouts;

    @FXML
    private VBox problems;

    @FXML
    private VBox can;

    @FXML
    private VBox cannot;

    @FXML
    private Node reviewPane;

    @FXML
    private CheckBox reviewAll;

    @FXML
    private VBox reviewed;

    @FXML
    private Node recipePane;

    @FXML
    private Label explanation;

    @FXML
    private Label line;

    @FXML
    private Node change;

    @FXML
    private Label changeHeading;

    @FXML
    private VBox steps;

    @FXML
    private CodeView diff;

    @FXML
    private Button cancel;

    public AgentsScreen(Console console, Tasks tasks) {
        model = new AgentsViewModel(console, tasks);
        root = Fxml.load("agents", this);
        poll = new Poll(root, Duration.ofSeconds(2), model::refresh);
        root.addEventFilter(MouseEvent.MOUSE_PRESSED, _ -> used = true);
    }

    @FXML
    void initialize() {
        Nodes.cells(agents, AgentNodes::row, source -> source.title() + ", " + source.summary());
        agents.getSelectionModel().selectedItemProperty().subscribe(source -> {
            if (!following && source != null) {
                model.select(source);
            }
        });
        Nodes.showText(outcome, model.outcome);
        Nodes.showText(failure, model.failure);
        overview.visibleProperty().bind(model.selected.isNotNull().and(model.proposal.isNull()));
        change.visibleProperty().bind(model.proposal.isNotNull());
        connect.setOnAction(_ -> model.propose(true));
        disconnect.setOnAction(_ -> model.propose(false));
        cancel.setOnAction(_ -> model.proposal.set(null));
        reviewAll.setOnAction(_ -> model.review(reviewAll.isSelected()));
        // Unlike a change listener, this also hears of a reading that equals the last, and so undoes a switch that
        // failed.
        model.sources.subscribe(this::showList);
        model.selected.addListener((_, _, _) -> showSelected());
        model.selected.subscribe(this::showList);
        model.proposal.addListener((_, _, proposal) -> showProposal(proposal));
    }

    @FXML
    void apply() {
        Nodes.show(welcome, false);
        model.apply();
    }

    @FXML
    void copy() {
        if (model.selected.get() instanceof Source.Recipe recipe) {
            Clipboard.getSystemClipboard().setContent(Map.of(DataFormat.PLAIN_TEXT, recipe.line()));
            model.outcome.set("Copied.");
        }
    }

    /** Greets a person who has connected nothing yet, until they leave the screen. */
    public void welcome() {
        Nodes.show(welcome, true);
    }

    /** Whether this is still the welcome, and the person has neither clicked nor typed in it. */
    public boolean isUntouchedWelcome() {
        return welcome.isVisible() && !used;
    }

    @Override
    public Parent root() {
        return root;
    }

    @Override
    public void setShown(boolean shown) {
        poll.setRunning(shown);
        if (shown) {
            model.refresh();
            agents.requestFocus();
        } else {
            Nodes.show(welcome, false);
        }
    }

    @Override
    public boolean press(KeyEvent key) {
        used |= !key.getCode().isModifierKey();
        if (Shortcut.CANCEL.matches(key) && model.proposal.get() != null) {
            model.proposal.set(null);
            return true;
        }
        return false;
    }

    private void showList() {
        following = true;
        if (!agents.getItems().equals(model.sources.get())) {
            agents.getItems().setAll(model.sources.get());
        }
        agents.getSelectionModel().select(agents.getItems().indexOf(model.selected.get()));
        following = false;
        reviewAll.setSelected(model.selected.get() instanceof Source.Agent agent && agent.reviewing());
    }

    private void showSelected() {
        Source source = requireNonNull(model.selected.get());
        title.setText(source.title());
        summary.setText(source.summary());
        Nodes.show(agentPane, source instanceof Source.Agent);
        Nodes.show(recipePane, source instanceof Source.Recipe);
        switch (source) {
            case Source.Agent agent -> showAgent(agent);
            case Source.Recipe recipe -> {
                Nodes.show(connect, false);
                Nodes.show(disconnect, false);
                explanation.setText(recipe.explanation());
                line.setText(Visible.block(recipe.line()));
            }
        }
    }

    private void showAgent(Source.Agent agent) {
        Diagnosis diagnosis = agent.diagnosis();
        Profile profile = diagnosis.profile();
        summary.setText(agent.summary() + "\n" + agent.heard());
        whereabouts.setText(Visible.line(diagnosis.whereabouts(), 1000));
        connect.setText(diagnosis.state().hasHook() ? "Connect again…" : "Connect…");
        Nodes.show(
                connect,
                diagnosis.state() != Diagnosis.State.CONNECTED && diagnosis.state() != Diagnosis.State.UNREADABLE);
        Nodes.show(disconnect, diagnosis.state().hasHook());
        Nodes.show(reviewPane, profile.reviewable());
        fill(problems, diagnosis.problems(), AgentNodes::problem);
        fill(can, profile.can(), text -> AgentNodes.ability(text, true));
        fill(cannot, profile.cannot(), text -> AgentNodes.ability(text, false));
        fill(
                reviewed,
                agent.reviewed(),
                one -> AgentNodes.reviewed(one, () -> model.stopReviewing(one.conversation())));
    }

    private void showProposal(@Nullable Proposal proposal) {
        if (proposal == null) {
            agents.requestFocus();
            return;
        }
        changeHeading.setText(proposal.heading());
        fill(steps, proposal.steps(), step -> Nodes.paragraph(Visible.line(step, 1000), "caption"));
        diff.listingProperty().set(proposal.diff());
        cancel.requestFocus();
    }

    private static <T> void fill(VBox box, List<T> items, Function<T, Node> view) {
        box.getChildren().setAll(items.stream().map(view).toList());
        Nodes.show(box, !items.isEmpty());
    }
}

package countersign.ui.agents;

import static java.util.Objects.requireNonNull;

import countersign.agent.health.Diagnosis;
import countersign.gate.Console;
import countersign.text.Visible;
import countersign.ui.common.Fxml;
import countersign.ui.common.ListMirror;
import countersign.ui.common.Nodes;
import countersign.ui.common.Poll;
import countersign.ui.common.Screen;
import countersign.ui.common.Shortcut;
import countersign.ui.common.Tasks;
import java.util.Map;
import java.util.Optional;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.scene.input.KeyEvent;

/** Binds the list of agents, and the heading and buttons of the selected one. */
public final class AgentsScreen implements Screen {
    private final AgentsViewModel model;
    private final Parent root;
    private final Poll poll;

    @FXML
    private ListView<Source> agents;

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
    private Node recipePane;

    @FXML
    private Label explanation;

    @FXML
    private Label line;

    /** The first run leaves the level to its next step. */
    public AgentsScreen(Console console, Tasks tasks, boolean withLevel) {
        model = new AgentsViewModel(console.home(), console.database(), console.levels(), tasks);
        root = Fxml.load("agents", this, new AgentController(model, withLevel), new ChangeController(model));
        poll = Poll.forOutsideChanges(root, model::refresh);
    }

    @FXML
    void initialize() {
        Nodes.cells(agents, AgentNodes::row, source -> source.title() + ", " + source.summary());
        var mirror = new ListMirror<>(agents, model::select);
        Runnable showList = () -> mirror.show(
                model.sources.get(),
                Optional.ofNullable(model.selected.get())
                        .map(model.sources.get()::indexOf)
                        .orElse(-1));

        Nodes.showText(outcome, model.outcome);
        Nodes.showText(failure, model.failure);
        overview.visibleProperty().bind(model.selected.isNotNull().and(model.proposal.isNull()));

        connect.setOnAction(_ -> model.propose(true));
        disconnect.setOnAction(_ -> model.propose(false));
        model.sources.subscribe(showList);
        model.selected.subscribe(showList);
        model.selected.subscribe((_, _) -> showSelected());
        model.proposal.subscribe((_, proposal) -> {
            if (proposal == null) {
                agents.requestFocus();
            }
        });
    }

    @FXML
    void copy() {
        if (model.selected.get() instanceof Source.Recipe recipe) {
            Clipboard.getSystemClipboard().setContent(Map.of(DataFormat.PLAIN_TEXT, recipe.line()));
            model.outcome.set("Copied.");
        }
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
        }
    }

    @Override
    public boolean press(KeyEvent key) {

        if (Shortcut.CANCEL.matches(key) && model.proposal.get() != null) {
            model.proposal.set(null);
            return true;
        }
        return false;
    }

    private void showSelected() {
        Source source = requireNonNull(model.selected.get());
        title.setText(source.title());
        summary.setText(source.summary());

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

        summary.setText(agent.summary() + "\n" + agent.heard());

        connect.setText(diagnosis.state().hasHook() ? "Connect again…" : "Connect…");
        Nodes.show(
                connect,
                diagnosis.state() != Diagnosis.State.CONNECTED && diagnosis.state() != Diagnosis.State.UNREADABLE);
        Nodes.show(disconnect, diagnosis.state().hasHook());
    }
}

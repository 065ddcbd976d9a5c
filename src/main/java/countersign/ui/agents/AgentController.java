package countersign.ui.agents;

import countersign.agent.Abilities;
import countersign.agent.health.Diagnosis;
import countersign.text.Visible;
import countersign.ui.common.LevelChoice;
import countersign.ui.common.Nodes;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;

/** Binds what is known of the selected agent: its problems, what its hook can do, and its level. */
public final class AgentController {
    private final AgentsViewModel model;
    private final boolean withLevel;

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
    private Node levelPane;

    @FXML
    private LevelChoice level;

    @FXML
    private VBox ownLevels;

    AgentController(AgentsViewModel model, boolean withLevel) {
        this.withLevel = withLevel;
        this.model = model;
    }

    @FXML
    void initialize() {
        Nodes.showWhen(
                agentPane, model.selected.map(Source.Agent.class::isInstance).orElse(false));
        Nodes.show(levelPane, withLevel);
        level.setOnChosen(model::setLevel);
        // Unlike a change listener, this also hears of a reading that equals the last.
        // That moves the dot back after a choice that could not be saved.
        model.sources.subscribe(() -> {
            if (model.selected.get() instanceof Source.Agent agent) {
                level.show(agent.level());
            }
        });
        model.selected.subscribe(source -> {
            if (source instanceof Source.Agent agent) {
                show(agent);
            }
        });
    }

    private void show(Source.Agent agent) {
        Diagnosis diagnosis = agent.diagnosis();
        Abilities abilities = diagnosis.agent().abilities();
        whereabouts.setText(Visible.line(diagnosis.whereabouts(), 1000));
        level.show(agent.level());
        AgentNodes.fill(problems, diagnosis.problems(), AgentNodes::problem);
        AgentNodes.fill(can, abilities.can(), text -> AgentNodes.ability(text, true));
        AgentNodes.fill(cannot, abilities.cannot(), text -> AgentNodes.ability(text, false));
        AgentNodes.fill(
                ownLevels,
                agent.ownLevels(),
                one -> AgentNodes.ownLevel(one, () -> model.resetLevel(one.conversation())));
    }
}

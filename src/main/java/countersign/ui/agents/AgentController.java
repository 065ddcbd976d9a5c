package countersign.ui.agents;

import countersign.agent.Abilities;
import countersign.agent.health.Diagnosis;
import countersign.text.Visible;
import countersign.ui.common.Nodes;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;

/** Binds what is known of the selected agent: its problems, what its hook can do, and "Review everything". */
public final class AgentController {
    private final AgentsViewModel model;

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

    AgentController(AgentsViewModel model) {
        this.model = model;
    }

    @FXML
    void initialize() {
        Nodes.showWhen(
                agentPane, model.selected.map(Source.Agent.class::isInstance).orElse(false));
        reviewAll.setOnAction(_ -> model.review(reviewAll.isSelected()));
        // Unlike a change listener, this also hears of a reading that equals the last, and so undoes a switch that
        // failed.
        model.sources.subscribe(
                () -> reviewAll.setSelected(model.selected.get() instanceof Source.Agent agent && agent.reviewing()));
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
        Nodes.show(reviewPane, abilities.reviewable());
        reviewAll.setSelected(agent.reviewing());
        AgentNodes.fill(problems, diagnosis.problems(), AgentNodes::problem);
        AgentNodes.fill(can, abilities.can(), text -> AgentNodes.ability(text, true));
        AgentNodes.fill(cannot, abilities.cannot(), text -> AgentNodes.ability(text, false));
        AgentNodes.fill(
                reviewed,
                agent.reviewed(),
                one -> AgentNodes.reviewed(one, () -> model.stopReviewing(one.conversation())));
    }
}

package countersign.ui.agents;

import countersign.text.Visible;
import countersign.ui.code.CodeView;
import countersign.ui.common.Nodes;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;

/** Binds the change that connecting or disconnecting an agent would make. */
public final class ChangeController {
    private final AgentsViewModel model;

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

    ChangeController(AgentsViewModel model) {
        this.model = model;
    }

    @FXML
    void initialize() {
        change.visibleProperty().bind(model.proposal.isNotNull());
        cancel.setOnAction(_ -> model.proposal.set(null));
        model.proposal.subscribe(proposal -> {
            if (proposal != null) {
                changeHeading.setText(proposal.heading());
                AgentNodes.fill(steps, proposal.steps(), step -> Nodes.paragraph(Visible.line(step, 1000), "caption"));
                diff.listingProperty().set(proposal.diff());
                cancel.requestFocus();
            }
        });
    }

    @FXML
    void apply() {
        model.apply();
    }
}

package countersign.ui.setup;

import countersign.agent.HookAgent;
import countersign.agent.known.Agents;
import countersign.agent.past.PastImport;
import countersign.agent.past.Transcripts;
import countersign.gate.Console;
import countersign.history.db.Database;
import countersign.policy.Policy;
import countersign.ui.common.Fxml;
import countersign.ui.common.Nodes;
import countersign.ui.common.Screen;
import countersign.ui.common.Tasks;
import java.util.ArrayList;
import java.util.List;
import javafx.fxml.FXML;
import javafx.scene.Parent;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;

/** Imports the agents' past conversations, on request. */
public final class PastPane implements Screen {
    private final List<PastViewModel> models = new ArrayList<>();
    private final Parent root;

    @FXML
    private Label off;

    @FXML
    private VBox agents;

    PastPane(Console console, Tasks tasks) {
        Database database = console.database();
        Policy policy = console.rules().policy();
        root = Fxml.load("past", this);
        off.setText(PastImport.HISTORY_OFF);
        Nodes.show(off, !database.durable());
        for (HookAgent agent : Agents.ALL) {
            Transcripts transcripts = agent.transcripts(console.home()).orElse(null);
            if (transcripts != null) {
                var model = new PastViewModel(
                        agent,
                        transcripts,
                        () -> new PastImport(agent.name(), transcripts, database, policy),
                        console.activity(),
                        console.config(),
                        tasks);
                models.add(model);
                agents.getChildren().add(Fxml.load("past-agent", new PastController(model, database.durable())));
            }
        }
    }

    @Override
    public Parent root() {
        return root;
    }

    @Override
    public void setShown(boolean shown) {
        if (shown) {
            models.forEach(PastViewModel::refresh);
        }
    }
}

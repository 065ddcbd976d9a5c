package countersign.ui.conversations;

import atlantafx.base.theme.Styles;
import countersign.call.ConversationId;
import countersign.gate.Console;
import countersign.grant.EntryText;
import countersign.grant.Side;
import countersign.history.ConversationSummary;
import countersign.ui.common.Fxml;
import countersign.ui.common.GrantLabel;
import countersign.ui.common.Nodes;
import countersign.ui.common.Screen;
import countersign.ui.common.Tasks;
import countersign.ui.conversations.ConversationsViewModel.Item;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** Binds the Conversations screen to its view-model. */
public final class ConversationsScreen implements Screen {
    private final ConversationsViewModel model;
    private final Parent root;
    private boolean shown;

    @FXML
    private ListView<ConversationSummary> conversations;

    @FXML
    private Label title;

    @FXML
    private ListView<Item> grants;

    public ConversationsScreen(Console console, Tasks tasks) {
        model = new ConversationsViewModel(console, tasks);
        root = Fxml.load("conversations", this);
        Runnable changed = tasks.coalesced(() -> setShown(shown));
        console.watch(changed);
        console.activity().watch(changed);
    }

    @FXML
    void initialize() {
        Nodes.cells(
                conversations,
                summary -> new VBox(
                        Nodes.label(summary.label()), Nodes.label(summary.id().agentName(), "caption")),
                ConversationSummary::label);
        conversations.getSelectionModel().selectedItemProperty().subscribe(summary -> {
            if (summary != null && conversations.isFocused()) {
                model.selected.set(summary.id());
            }
        });
        conversations.setItems(model.conversations);
        model.conversations.subscribe(this::follow);
        model.selected.subscribe(this::follow);
        grants.setItems(model.grants);
        Nodes.cells(grants, this::grant, item -> GrantLabel.sentence(item.side(), item.grant()));
        grants.setOnKeyPressed(key -> {
            if (key.getCode() == KeyCode.DELETE) {
                grants.getSelectionModel().getSelectedItems().forEach(model::revoke);
            }
        });
    }

    public void open(ConversationId conversation) {
        model.selected.set(conversation);
    }

    @Override
    public Parent root() {
        return root;
    }

    @Override
    public void setShown(boolean nowShown) {
        shown = nowShown;
        if (shown) {
            model.refresh();
        }
    }

    @Override
    public boolean press(KeyEvent key) {
        if (!key.isAltDown() || key.getCode() != KeyCode.G) {
            return false;
        }
        grants.requestFocus();
        grants.getSelectionModel().selectFirst();
        return true;
    }

    private void follow() {
        model.current().ifPresent(summary -> {
            conversations.getSelectionModel().select(summary);
            title.setText(summary.label());
        });
    }

    private Node grant(Item item) {
        HBox row = GrantLabel.of(item.side(), item.grant().entry(), EntryText.subject(item.grant()), "");
        row.getChildren()
                .add(Nodes.button(
                        item.side() == Side.ALLOW ? "Revoke" : "Lift", () -> model.revoke(item), Styles.SMALL));
        return row;
    }
}

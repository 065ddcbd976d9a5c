package countersign.ui.conversations;

import atlantafx.base.theme.Styles;
import countersign.editor.GrantContext;
import countersign.history.sloth.SlothTurn;
import countersign.text.Visible;
import countersign.text.Words;
import countersign.ui.common.Navigator;
import countersign.ui.common.Nodes;
import countersign.ui.common.Shortcut;
import countersign.ui.grants.GrantsPane;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Binds the open conversation: its header, and below it its summary, its grants or its turns. */
public final class DetailController {
    private static final int MAX_TURN_TEXT = 2000;

    private final ConversationsViewModel model;
    private final GrantsPane grants;
    private final LevelMenu level;
    private final Navigator navigator;
    private @Nullable GrantContext opened;

    @FXML
    private Parent conversation;

    @FXML
    private Label conversationTitle;

    @FXML
    private HBox state;

    @FXML
    private Label place;

    @FXML
    private Label particulars;

    @FXML
    private Label warning;

    @FXML
    private HBox ownActions;

    @FXML
    private ToggleButton showSummary;

    @FXML
    private ToggleButton showGrants;

    @FXML
    private ToggleButton showTurns;

    @FXML
    private Parent confirmation;

    @FXML
    private Button keep;

    @FXML
    private Parent returnedBanner;

    @FXML
    private Label returned;

    @FXML
    private StackPane body;

    @FXML
    private ListView<SlothTurn> turns;

    DetailController(ConversationsViewModel model, GrantsPane grants, LevelMenu level, Navigator navigator) {
        this.level = level;
        this.model = model;
        this.grants = grants;
        this.navigator = navigator;
    }

    @FXML
    void initialize() {
        body.getChildren().add(grants.root());
        ownActions.getChildren().addFirst(level);
        Nodes.showWhen(conversation, model.detail.isNotNull().and(model.sources.asking.not()));
        bindWithTooltip(conversationTitle, detail -> detail.row().label());
        bindWithTooltip(place, Detail::place);
        bindWithTooltip(particulars, Detail::facts);
        Nodes.showText(warning, Nodes.textOf(model.detail, Detail::warning));
        Nodes.showText(returned, Nodes.textOf(model.returned, Returned::text));
        Nodes.showWhen(returnedBanner, model.returned.isNotNull());
        Nodes.showWhen(confirmation, model.confirmingDelete);
        model.confirmingDelete.subscribe(confirming -> {
            if (confirming) {
                keep.requestFocus();
            }
        });
        Nodes.cells(turns, DetailController::turn, turn -> Visible.line(turn.prompt(), 200));
        turns.visibleProperty().bind(showTurns.selectedProperty());
        grants.root().visibleProperty().bind(showTurns.selectedProperty().not());
        grants.summarized().set(true);
        grants.summarized().subscribe(_ -> showView(false));
        model.detail.subscribe(this::show);
    }

    @FXML
    void showSummary() {
        grants.summarized().set(true);
        showView(false);
    }

    @FXML
    void showGrants() {
        grants.summarized().set(false);
        showView(false);
    }

    @FXML
    void showTurns() {
        showView(true);
    }

    @FXML
    void showCalls() {
        Optional.ofNullable(model.detail.get()).map(Detail::id).ifPresent(navigator::showCallsOf);
    }

    @FXML
    void askToDelete() {
        model.askToDelete();
    }

    @FXML
    void delete() {
        model.delete();
    }

    @FXML
    void keep() {
        model.confirmingDelete.set(false);
    }

    @FXML
    void revokeAgain() {
        model.revokeAgain(grants::refresh);
    }

    /** The editor's keys reach it only while it is in view. */
    boolean press(KeyEvent key) {
        if (Shortcut.GRANTS.matches(key)) {
            showGrants();
        } else if (Shortcut.SUMMARY.matches(key)) {
            showSummary();
            return true;
        }
        return conversation.isVisible() && grants.root().isVisible() && grants.press(key);
    }

    private void show(@Nullable Detail detail) {
        GrantContext next = detail == null ? null : detail.grants();
        if (!Objects.equals(next, opened)) {
            opened = next;
            grants.summarized().set(true);
        }
        grants.show(next);
        level.show(detail == null ? null : detail.id());
        if (detail == null) {
            return;
        }
        boolean own = detail.id() != null;
        Nodes.show(ownActions, own);
        Nodes.show(showTurns, !own);
        showGrants.getStyleClass().removeAll(Styles.CENTER_PILL, Styles.RIGHT_PILL);
        showGrants.getStyleClass().add(own ? Styles.RIGHT_PILL : Styles.CENTER_PILL);
        showView(!own && showTurns.isSelected());
        state.getChildren().setAll(RowCell.state(detail.row().state()));
        if (!turns.getItems().equals(detail.turns())) {
            turns.getItems().setAll(detail.turns());
        }
    }

    /** No toggle group: Tab would skip some, and an arrow key would select one without opening it. */
    private void showView(boolean ofTurns) {
        showTurns.setSelected(ofTurns);
        showSummary.setSelected(!ofTurns && grants.summarized().get());
        showGrants.setSelected(!ofTurns && !grants.summarized().get());
    }

    /** The label may be cut, so its tooltip has the whole text. */
    private void bindWithTooltip(Label label, Function<Detail, String> text) {
        label.textProperty().bind(Nodes.textOf(model.detail, text));
        var tooltip = new Tooltip();
        tooltip.textProperty().bind(label.textProperty());
        label.setTooltip(tooltip);
    }

    private static Node turn(SlothTurn turn) {
        String when = turn.at() == null ? "" : Words.ago(turn.at(), Instant.now());
        String tools = turn.tools().isEmpty() ? "" : " · Called " + Visible.line(String.join(", ", turn.tools()), 200);
        return new VBox(
                3,
                Nodes.label(when + tools, "caption"),
                Nodes.paragraph(Visible.block(Visible.shorten(turn.prompt(), MAX_TURN_TEXT)), Styles.TEXT_BOLD),
                Nodes.paragraph(Visible.block(Visible.shorten(turn.response(), MAX_TURN_TEXT))));
    }
}

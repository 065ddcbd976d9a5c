package countersign.ui.setup;

import atlantafx.base.theme.Styles;
import countersign.advice.Suggestion;
import countersign.advice.Suggestions;
import countersign.editor.Editor;
import countersign.editor.Snapshots;
import countersign.gate.Console;
import countersign.project.lists.ProjectLists;
import countersign.text.Visible;
import countersign.text.Words;
import countersign.ui.common.DropDown;
import countersign.ui.common.EmptyState;
import countersign.ui.common.Fxml;
import countersign.ui.common.Navigator;
import countersign.ui.common.Nodes;
import countersign.ui.common.Screen;
import countersign.ui.common.Shortcut;
import countersign.ui.common.Tasks;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javafx.css.PseudoClass;
import javafx.fxml.FXML;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/** Binds the suggested grants to their view-model. */
public final class SuggestionsPane implements Screen {
    private static final int MAX_WITHHELD = 3;

    private final SuggestionsViewModel model;
    private final Navigator navigator;
    private final Parent root;

    @FXML
    private ComboBox<Optional<Path>> suggestFor;

    @FXML
    private Label basis;

    @FXML
    private ScrollPane scroller;

    @FXML
    private VBox offers;

    @FXML
    private EmptyState nothing;

    @FXML
    private HBox receiptBar;

    @FXML
    private Label receipt;

    @FXML
    private Button undoSuggested;

    @FXML
    private Button showSuggested;

    @FXML
    private HBox footer;

    @FXML
    private Label total;

    @FXML
    private Button storeSuggested;

    SuggestionsPane(Console console, Tasks tasks, Navigator navigator) {
        this.navigator = navigator;
        model = new SuggestionsViewModel(
                console.home(),
                console.database(),
                new Snapshots(console.rules(), console.conversations(), console.database()),
                new Editor(console.gate()::edit),
                tasks);
        root = Fxml.load("suggestions", this);
    }

    @FXML
    void initialize() {
        DropDown.filter(
                        suggestFor,
                        model.project,
                        model.projects,
                        "Every project",
                        project -> Visible.line(ProjectLists.name(project) + " — " + project, 120))
                .nameOnButton(project -> project.isEmpty() ? "Every project" : SuggestionText.place(project));
        total.textProperty().bind(model.total);
        storeSuggested.setOnAction(_ -> model.store());
        undoSuggested.setOnAction(_ -> model.undo());
        showSuggested.setOnAction(_ -> model.showStored(navigator));
        model.receipt.subscribe(now -> {
            receipt.setText(Visible.line(now.text(), 600));
            receiptBar.pseudoClassStateChanged(PseudoClass.getPseudoClass("warning"), now.warning());
            Nodes.show(receiptBar, !now.text().isEmpty());
            Nodes.show(showSuggested, !now.made().isEmpty());
            Nodes.show(undoSuggested, !now.made().isEmpty());
        });
        model.offer.subscribe(_ -> showOffer());
        model.failure.subscribe(_ -> showOffer());
        model.ticked.subscribe(_ -> showButton());
        model.writing.subscribe(_ -> showButton());
    }

    void open(Path project) {
        model.project.set(Optional.of(project));
    }

    @Override
    public Parent root() {
        return root;
    }

    @Override
    public void setShown(boolean shown) {
        model.setShown(shown);
    }

    @Override
    public boolean press(KeyEvent key) {
        return Shortcut.run(key, Map.of(Shortcut.UNDO, model::undo));
    }

    private void showOffer() {
        SuggestionsViewModel.Offer offer = model.offer.get();
        List<Suggestion> choices = offer == null ? List.of() : offer.choices();
        List<Label> withheld = offer == null
                ? List.of()
                : offer.found().withheld().stream()
                        .limit(MAX_WITHHELD)
                        .map(each -> Nodes.paragraph(SuggestionText.withheld(each), "caption", "withheld"))
                        .toList();
        offers.getChildren().setAll(choices.stream().map(this::row).toList());
        offers.getChildren().addAll(withheld);
        scroller.setVvalue(0);
        scroller.setVisible(!offers.getChildren().isEmpty());
        nothing.setVisible(offers.getChildren().isEmpty());
        Nodes.show(footer, !choices.isEmpty());
        basis.setText(offer == null ? "" : SuggestionText.basis(offer.found()));
        if (offer != null) {
            nothing.say("Nothing to suggest", Visible.line(whyNothing(offer), 600));
        } else if (model.failure.get().isEmpty()) {
            nothing.say("Looking through the calls…", "");
        } else {
            nothing.say("The history cannot be read", Visible.line(model.failure.get(), 600));
        }
        showButton();
    }

    private static String whyNothing(SuggestionsViewModel.Offer offer) {
        Suggestions found = offer.found();
        if (found.doubt().isPresent()) {
            return found.doubt().get();
        }
        return (found.open().calls() == 0
                        ? "No recorded call is left for a grant to cover."
                        : "What is still asked is rare, dangerous or cannot be read"
                                + (offer.project().isEmpty() ? ", or belongs to one project." : "."))
                + " New suggestions appear here, and under Projects, as the history grows.";
    }

    private void showButton() {
        int count = Suggestions.entries(model.chosen()).size();
        storeSuggested.setDisable(count == 0 || model.writing.get());
        storeSuggested.setText("Add " + (count == 0 ? "grants" : Words.count(count, "grant")) + " to "
                + SuggestionText.place(model.project.get()));
    }

    private Node row(Suggestion suggestion) {
        var tick = new CheckBox(SuggestionText.title(suggestion.entries()));
        tick.setMnemonicParsing(false);
        tick.setWrapText(true);
        tick.setMinHeight(Region.USE_PREF_SIZE);
        tick.setSelected(model.ticked.get().contains(suggestion.entries()));
        tick.selectedProperty().subscribe((_, on) -> model.tick(suggestion, on));
        tick.focusVisibleProperty().subscribe((_, focused) -> {
            if (focused) {
                scrollTo(tick.getParent().getParent());
            }
        });
        HBox top = Nodes.row(12, Nodes.stretched(tick));
        top.setAlignment(Pos.TOP_LEFT);
        if (suggestion.gain().calls() > 0) {
            top.getChildren().add(Nodes.tag(SuggestionText.count(suggestion.gain()), "chip"));
        }
        String meaning = SuggestionText.meaning(suggestion.entries());
        var about = new VBox(Nodes.paragraph((meaning + " " + SuggestionText.dependence(suggestion)).strip()));
        about.getStyleClass().add("about");
        tick.setAccessibleHelp(meaning);
        for (String example : suggestion.examples()) {
            Label label = Nodes.label(Visible.line(example, 300), "mono", "example", Styles.TEXT_MUTED);
            Nodes.tipWhenCut(label);
            about.getChildren().add(label);
        }
        var row = new VBox(top, about);
        row.getStyleClass().add("offer");
        return row;
    }

    /** A scroll pane does not follow the keyboard by itself. */
    private void scrollTo(Node row) {
        double room = offers.getHeight() - row.getBoundsInParent().getHeight();
        scroller.setVvalue(room > 0 ? row.getBoundsInParent().getMinY() / room : 0);
    }
}

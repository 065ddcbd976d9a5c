package countersign.ui.grants;

import countersign.editor.Edit;
import countersign.editor.Item;
import countersign.policy.Origin;
import countersign.text.Visible;
import countersign.ui.common.DropDown;
import countersign.ui.common.EmptyState;
import countersign.ui.common.ListKeys;
import countersign.ui.common.Navigator;
import countersign.ui.common.Nodes;
import countersign.ui.common.Shortcut;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import javafx.beans.binding.Bindings;
import javafx.collections.ObservableList;
import javafx.fxml.FXML;
import javafx.scene.Parent;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.SelectionMode;
import javafx.scene.control.TextField;
import javafx.scene.control.skin.VirtualFlow;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Binds the editor's list, buttons and facts to their view-model. */
public final class GrantsController {
    private final GrantsViewModel model;
    private final EditsViewModel edits;
    private final TrialViewModel trial;
    private final Supplier<FormViewModel> form;
    private final Runnable tidyUp;
    private final Navigator navigator;
    private Map<Object, String> headings = Map.of();
    private boolean showsPlace;
    private boolean following;

    @FXML
    private Parent browser;

    @FXML
    private Button add;

    @FXML
    private Button edit;

    @FXML
    private Button tidy;

    @FXML
    private Button accept;

    @FXML
    private Button restore;

    @FXML
    private Button remove;

    @FXML
    private Button move;

    @FXML
    private Button moveEverywhere;

    @FXML
    private Button revokeAll;

    @FXML
    private TextField grantFilter;

    @FXML
    private ComboBox<Arrangement.Order> order;

    @FXML
    private ComboBox<Arrangement.Grouping> grouping;

    @FXML
    private EmptyState noGrants;

    @FXML
    private Label problems;

    @FXML
    private ListView<Item> grants;

    @FXML
    private ScrollPane factsPane;

    @FXML
    private VBox facts;

    @FXML
    private TextField tryCall;

    @FXML
    private Label verdict;

    GrantsController(
            GrantsViewModel model,
            EditsViewModel edits,
            TrialViewModel trial,
            Supplier<FormViewModel> form,
            Runnable tidyUp,
            Navigator navigator) {
        this.model = model;
        this.edits = edits;
        this.trial = trial;
        this.form = form;
        this.tidyUp = tidyUp;
        this.navigator = navigator;
    }

    @FXML
    void initialize() {

        grants.getSelectionModel().setSelectionMode(SelectionMode.MULTIPLE);
        Nodes.cells(grants, item -> ItemNodes.line(item, headings.get(item.key()), showsPlace), ItemText::sentence);
        grantFilter.textProperty().bindBidirectional(model.filter);
        ListKeys.search(grantFilter, grants);
        new DropDown<>(order, model.order, choice -> choice.label).offer(List.of(Arrangement.Order.values()));
        new DropDown<>(grouping, model.grouping, choice -> choice.label).offer(List.of(Arrangement.Grouping.values()));
        model.listing.subscribe(this::showHeadings);
        grants.getSelectionModel().getSelectedItems().subscribe(() -> {
            if (!following) {
                model.selected.set(grants.getSelectionModel().getSelectedItems().stream()
                        .filter(Objects::nonNull)
                        .toList());
            }
        });
        grants.setOnKeyPressed(
                key -> Shortcut.run(key, Map.of(Shortcut.REMOVE, remove::fire, Shortcut.OPEN, edit::fire)));
        grants.setOnMouseClicked(click -> {
            if (click.getClickCount() == 2) {
                edit.fire();
            }
        });
        add.setOnAction(_ -> form.get().add());
        edit.setOnAction(_ -> model.editable().ifPresent(item -> form.get().edit(item)));
        tidy.setOnAction(_ -> tidyUp.run());
        Nodes.showWhen(
                tidy,
                model.snapshot.map(shown -> shown != null && shown.canTidy()).orElse(false));
        accept.setOnAction(_ -> edits.accept());
        restore.setOnAction(_ -> edits.restore());
        Nodes.showWhen(
                restore,
                model.snapshot
                        .map(shown -> shown != null && !shown.vanished().isEmpty())
                        .orElse(false));
        remove.setOnAction(_ -> edits.remove(model.removable()));
        move.setOnAction(_ -> edits.move());
        moveEverywhere.setOnAction(_ -> edits.moveTo(Origin.USER));
        revokeAll.setOnAction(_ -> edits.remove(model.allGrants()));

        Nodes.showText(problems, model.problem.map(text -> Visible.line(text, 600)));
        grants.getPlaceholder()
                .opacityProperty()
                .bind(Bindings.when(model.snapshot.isNull()).then(0).otherwise(1));
        add.disableProperty().bind(model.snapshot.isNull());
        tryCall.textProperty().bindBidirectional(trial.tried);
        Nodes.showText(verdict, trial.verdict);
        model.items.addListener((_, _, _) -> follow());
        model.selected.addListener((_, before, now) -> {
            follow();
            if (now.size() == 1
                    && (before.isEmpty()
                            || !before.getFirst().key().equals(now.getFirst().key()))) {
                revealSelected();
            }
        });
        model.source.addListener((_, _, _) -> showFacts());
        follow();
    }

    boolean press(KeyEvent key) {

        return Shortcut.run(
                key,
                Map.of(
                        Shortcut.GRANTS,
                        this::goToList,
                        Shortcut.FILTER,
                        () -> ListKeys.focus(grantFilter),
                        Shortcut.ADD_RULE,
                        add::fire,
                        Shortcut.MOVE,
                        move::fire,
                        Shortcut.EVERY_PROJECT,
                        moveEverywhere::fire,
                        Shortcut.ACCEPT,
                        accept::fire,
                        Shortcut.TRY_CALL,
                        tryCall::requestFocus));
    }

    void focus() {
        grants.requestFocus();
    }

    private void goToList() {
        focus();
        if (model.selected.get().isEmpty()) {
            model.select(_ -> true);
        }
    }

    private void follow() {
        following = true;
        if (!grants.getItems().equals(model.items.get())) {
            // Else the list would go on from whatever line now has the selected one's index, or from its first.
            grants.getSelectionModel().clearSelection();
            replaceLines(model.items.get());
        }
        if (!grants.getSelectionModel().getSelectedItems().equals(model.selected.get())) {
            Nodes.select(grants, model.selected.get().stream().map(Item::key).collect(Collectors.toSet()), Item::key);
        }
        following = false;
        showButtons();
        showFacts();
    }

    /** Only the stretch that differs, which keeps the list where it was scrolled to. */
    private void replaceLines(List<Item> now) {
        ObservableList<Item> shown = grants.getItems();
        int same = Math.min(shown.size(), now.size());
        int head = 0;
        while (head < same && shown.get(head).equals(now.get(head))) {
            head++;
        }
        int tail = 0;
        while (head + tail < same && shown.get(shown.size() - 1 - tail).equals(now.get(now.size() - 1 - tail))) {
            tail++;
        }
        shown.remove(head, shown.size() - tail);
        shown.addAll(head, now.subList(head, now.size() - tail));
    }

    /** A link from another screen may select a rule far down. The list may not have been laid out with it yet. */
    private void revealSelected() {
        browser.applyCss();
        browser.layout();
        int index = grants.getSelectionModel().getSelectedIndex();
        if (index >= 0 && grants.lookup(".virtual-flow") instanceof VirtualFlow<?> flow) {
            flow.scrollTo(index);
        }
    }

    private void showButtons() {
        edit.setDisable(model.editable().isEmpty());
        remove.setDisable(model.removable().isEmpty());
        Nodes.show(moveEverywhere, model.canMoveTo(Origin.USER));
        remove.setText(Edit.removalVerb(model.removable(), false)
                + (model.removable().size() > 1 ? " " + model.removable().size() : ""));
        revokeAll.setDisable(model.allGrants().isEmpty());
        Nodes.show(accept, model.canAccept());
        Nodes.show(move, model.moveTarget().isPresent());
        move.setText(
                model.moveTarget().orElse(Origin.PROJECT) == Origin.PROJECT
                        ? "Move to project"
                        : "Move to conversation");
    }

    private void showFacts() {
        List<Item> chosen = model.selected.get();
        Nodes.show(factsPane, chosen.size() == 1);
        facts.getChildren()
                .setAll(
                        chosen.size() == 1
                                ? ItemNodes.facts(chosen.getFirst(), model.source.get(), navigator)
                                : List.of());
    }

    private void showHeadings(Arrangement.@Nullable Listing listing) {
        Map<Object, String> now = listing == null ? Map.of() : listing.headings();
        boolean filters = listing != null && listing.arrangement().filters();
        showsPlace = listing != null && listing.arrangement().grouping() != Arrangement.Grouping.PLACE;
        revokeAll.setText(filters ? "Revoke listed" : "Revoke all");
        noGrants.say(
                filters ? "No rule matches" : "No grants",
                filters
                        ? "The filter looks for each word in the rules and their flags."
                        : "Nothing is allowed or refused here without asking.");
        if (!now.equals(headings)) {
            headings = now;
            grants.refresh();
        }
    }
}

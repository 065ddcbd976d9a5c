package countersign.ui;

import atlantafx.base.theme.Styles;
import countersign.gate.Notice;
import countersign.text.Words;
import countersign.ui.common.Navigator;
import countersign.ui.common.Nodes;
import java.util.List;
import java.util.Locale;
import javafx.css.PseudoClass;
import javafx.fxml.FXML;
import javafx.scene.Parent;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** Binds the side bar and the banners. */
public final class MainController {
    /** More would crowd out the card. The rest follow as these are dismissed. */
    private static final int MAX_BANNERS = 2;

    private final MainViewModel model;
    private final Navigator navigator;
    private final Runnable showShortcuts;

    @FXML
    private VBox sideBar;

    @FXML
    private VBox banners;

    @FXML
    private StackPane content;

    MainController(MainViewModel model, Navigator navigator, Runnable showShortcuts) {
        this.showShortcuts = showShortcuts;
        this.model = model;
        this.navigator = navigator;
    }

    @FXML
    void initialize() {
        for (Place place : Place.values()) {
            sideBar.getChildren().add(entry(place));
        }
        var gap = new Region();
        VBox.setVgrow(gap, Priority.ALWAYS);
        Button keys = Nodes.button("Shortcuts", showShortcuts, "place");
        keys.setGraphic(Nodes.icon(Feather.COMMAND));
        keys.setTooltip(new Tooltip("Keyboard shortcuts (F1)"));
        sideBar.getChildren().addAll(sideBar.getChildren().size() - 1, List.of(gap, keys));
        model.notices.subscribe(this::showBanners);
    }

    void show(Parent screen) {
        content.getChildren().setAll(screen);
    }

    private Button entry(Place place) {
        var icon = new StackPane(Nodes.icon(place.icon()));
        if (place == Place.QUEUE) {
            Label badge = Nodes.tag("", "badge");
            badge.textProperty().bind(model.waiting.map(count -> count.intValue() > 999 ? "999+" : count.toString()));
            badge.visibleProperty().bind(model.waiting.greaterThan(0));
            icon.getChildren().add(badge);
        }
        Button entry = Nodes.button(place.label(), () -> model.place.set(place), "place");
        entry.setId("place-" + place.name().toLowerCase(Locale.ROOT));
        entry.setGraphic(icon);
        entry.setTooltip(new Tooltip(place.label() + " (Ctrl+"
                + (place == Place.SETTINGS ? "," : sideBar.getChildren().size() + 1) + ")"));
        model.place.subscribe(
                current -> entry.pseudoClassStateChanged(PseudoClass.getPseudoClass("current"), current == place));
        return entry;
    }

    private void showBanners(List<Notice> notices) {
        banners.getChildren()
                .setAll(notices.stream()
                        .limit(MAX_BANNERS)
                        .map(notice -> new Banner(notice, model, navigator))
                        .toList());
        if (notices.size() > MAX_BANNERS) {
            HBox more = Nodes.row(
                    8,
                    Nodes.stretched(Nodes.label(Words.count(notices.size() - MAX_BANNERS, "more notice"), "caption")),
                    Nodes.button("Dismiss all", () -> notices.forEach(model::dismiss), Styles.FLAT, Styles.SMALL));
            more.getStyleClass().add("more-banners");
            banners.getChildren().add(more);
        }
    }
}

package countersign.ui;

import atlantafx.base.theme.Styles;
import countersign.gate.Notice;
import countersign.text.Words;
import countersign.ui.common.Navigator;
import countersign.ui.common.Nodes;
import countersign.ui.common.Shortcut;
import java.util.List;
import java.util.Locale;
import javafx.css.PseudoClass;
import javafx.fxml.FXML;
import javafx.scene.Parent;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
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

    /** Below this height, as at 200% scale on a laptop, the screens give up spacing to keep their content. */
    private static final int SHORT = 560;

    /** Below this height, a second banner would take the room of the call. */
    private static final int ONE_BANNER = 700;

    private final MainViewModel model;
    private final Navigator navigator;
    private final Runnable showShortcuts;

    @FXML
    private HBox frame;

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
        Nodes.tip(keys, Shortcut.SHEET.after("Keyboard shortcuts"));
        sideBar.getChildren().addAll(sideBar.getChildren().size() - 1, List.of(gap, keys));
        frame.heightProperty()
                .map(height -> height.intValue() > 0 && height.intValue() < SHORT)
                .subscribe(isShort -> frame.pseudoClassStateChanged(PseudoClass.getPseudoClass("short"), isShort));
        frame.heightProperty().map(_ -> room()).subscribe((_, _) -> showBanners());
        model.banners.subscribe(_ -> showBanners());
    }

    /** A screen stays in the scene while hidden. Taken out, it would have to be styled all over again. */
    void show(Parent screen) {
        if (screen.getParent() == null) {
            content.getChildren().add(screen);
        }
        content.getChildren().forEach(child -> Nodes.show(child, child.equals(screen)));
    }

    private Button entry(Place place) {
        var icon = new StackPane(Nodes.icon(place.icon()));
        if (place == Place.QUEUE) {
            Label badge = Nodes.tag("", "badge");
            badge.textProperty().bind(model.needed.map(count -> count.intValue() > 999 ? "999+" : count.toString()));
            badge.visibleProperty().bind(model.needed.greaterThan(0));
            icon.getChildren().add(badge);
        }
        Button entry = Nodes.button(place.label(), () -> model.place.set(place), "place");
        entry.setId("place-" + place.name().toLowerCase(Locale.ROOT));
        entry.setGraphic(icon);
        Nodes.tip(entry, place.shortcut().after(place.label()));
        model.place.subscribe(
                current -> entry.pseudoClassStateChanged(PseudoClass.getPseudoClass("current"), current == place));
        return entry;
    }

    private int room() {
        return frame.getHeight() < ONE_BANNER ? 1 : MAX_BANNERS;
    }

    private void showBanners() {
        List<Notice> notices = model.banners.get();
        int room = room();
        banners.getChildren()
                .setAll(notices.stream()
                        .limit(room)
                        .map(notice -> new Banner(notice, model, navigator))
                        .toList());
        if (notices.size() > room) {
            HBox more = Nodes.row(
                    8,
                    Nodes.stretched(Nodes.label(Words.count(notices.size() - room, "more notice"), "caption")),
                    Nodes.button("Dismiss all", () -> notices.forEach(model::dismiss), Styles.FLAT, Styles.SMALL));
            more.getStyleClass().add("more-banners");
            banners.getChildren().add(more);
        }
    }
}

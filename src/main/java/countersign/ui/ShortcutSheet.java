package countersign.ui;

import atlantafx.base.theme.Styles;
import countersign.ui.common.Nodes;
import countersign.ui.common.Shortcut;
import java.util.List;
import java.util.stream.Gatherers;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.ScrollPane;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.stage.Stage;

/** Every shortcut, in a window of its own, so that no key pressed while reading it answers a card underneath. */
final class ShortcutSheet {
    private static final int GROUPS_IN_A_COLUMN = 2;
    private static final int WIDTH = 860;
    private static final int HEIGHT = 480;
    private static final int MARGIN = 70;

    private final Stage owner;
    private final Stage sheet = new Stage();

    ShortcutSheet(Stage owner) {
        this.owner = owner;
        var page = new HBox(24);
        page.getStyleClass().add("shortcut-sheet");
        Stream.of(Shortcut.Group.values())
                .gather(Gatherers.windowFixed(GROUPS_IN_A_COLUMN))
                .map(ShortcutSheet::column)
                .forEach(page.getChildren()::add);
        var scroll = new ScrollPane(page);
        scroll.setFitToWidth(true);
        scroll.setAccessibleText("Keyboard shortcuts");
        var scene = new Scene(new StackPane(scroll), WIDTH, Math.min(owner.getHeight() - MARGIN, HEIGHT));
        scene.getStylesheets().addAll(owner.getScene().getStylesheets());
        scene.addEventFilter(KeyEvent.KEY_PRESSED, key -> {
            if (Shortcut.CANCEL.matches(key)) {
                sheet.hide();
            }
        });
        sheet.initOwner(owner);
        sheet.getIcons().addAll(owner.getIcons());
        sheet.setTitle("Keyboard shortcuts (Esc closes)");
        sheet.setScene(scene);
        scroll.requestFocus();
    }

    void show() {
        // The compact window is narrower than the sheet and may be at the screen's edge, so the desktop places it then.
        if (owner.getWidth() >= WIDTH) {
            sheet.setX(owner.getX() + (owner.getWidth() - WIDTH) / 2);
            sheet.setY(owner.getY() + MARGIN / 2.0);
        }
        sheet.show();
        sheet.requestFocus();
    }

    private static Node column(List<Shortcut.Group> groups) {
        var grid = new GridPane(8, 4);
        for (Shortcut.Group group : groups) {
            grid.add(Nodes.label(group.heading(), Styles.TEXT_BOLD), 0, grid.getRowCount(), 2, 1);
            Stream.of(Shortcut.values())
                    .filter(shortcut -> shortcut.group() == group)
                    .forEach(shortcut -> grid.addRow(
                            grid.getRowCount(), Nodes.tag(shortcut.label(), "chip"), Nodes.paragraph(shortcut.does())));
        }
        return Nodes.stretched(grid);
    }
}

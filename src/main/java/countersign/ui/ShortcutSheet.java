package countersign.ui;

import atlantafx.base.theme.Styles;
import countersign.ui.common.Nodes;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.ScrollPane;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.stage.Stage;

/** Every shortcut, in a window of its own, so that no key pressed while reading it answers a card underneath. */
final class ShortcutSheet {
    private static final String KEYS = """
            Everywhere
            Ctrl+1 … 5 | Queue, Conversations, Projects, Activity, Agents
            Ctrl+, | Settings
            Ctrl+Shift+M | Compact window, on or off
            Ctrl+Q | Quit
            F1 | This sheet
            Tab, Shift+Tab | Next or previous control

            Queue: answers
            Alt+O | Allow once
            Alt+T | Allow for this turn
            Alt+S | Allow for the session
            Alt+A | Allow always
            Alt+N | Deny
            Alt+D | Deny always
            Alt+H | Hand the call back to the agent

            Queue: the card
            Alt+1 | Exact
            Alt+2 | Similar
            Alt+3 | Whole tool
            Alt+C | Confirm a wide grant
            Alt+P | Make Deny always refuse the prefix
            Alt+R | Type a reason
            Alt+E | Edit the command
            Alt+Up, Alt+Down | Previous or next call
            Delete | Revoke the grant selected in the list

            A command or a diff
            Up, Down | Scroll by a line
            Page Up, Page Down | Scroll by a page
            Home, End | Go to the start or the end
            Ctrl+C | Copy all of it

            Conversations, Projects and Activity
            Ctrl+F | Search
            Down, Enter | From the search to the list (not in Projects)
            Esc | Clear the search (not in Projects)

            Conversations
            Ctrl+O | Open a Gaunt Sloth store
            Delete | Delete the selected conversation
            Esc | Cancel opening or deleting

            Grants and rules
            Alt+G | Go to the list
            Alt+I | Add a rule
            Enter | Edit the selected rule, or save the form
            Esc | Leave the form
            Delete | Remove the selected rules
            Alt+M | Move between conversation and project
            Alt+Y | Accept entries that came from outside
            Alt+K | Try a call
            Ctrl+Z | Undo

            Agents
            Esc | Cancel the proposed change
            """;

    private final Stage sheet = new Stage();

    ShortcutSheet(Stage owner) {
        var columns = List.of(new VBox(14), new VBox(14));
        List<String> groups = List.of(KEYS.split("\n\n", -1));
        for (int i = 0; i < groups.size(); i++) {
            columns.get(i * 2 / groups.size())
                    .getChildren()
                    .add(group(groups.get(i).lines().toList()));
        }
        var page = new HBox(20, Nodes.stretched(columns.getFirst()), Nodes.stretched(columns.getLast()));
        page.getStyleClass().add("shortcut-sheet");
        var scroll = new ScrollPane(page);
        scroll.setFitToWidth(true);
        scroll.setAccessibleText("Keyboard shortcuts");
        var scene = new Scene(new StackPane(scroll), 880, Math.clamp(owner.getHeight() - 60, 480, 740));
        scene.getStylesheets().addAll(owner.getScene().getStylesheets());
        scene.addEventFilter(KeyEvent.KEY_PRESSED, key -> {
            if (key.getCode() == KeyCode.ESCAPE) {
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
        sheet.show();
        sheet.requestFocus();
    }

    private static Node group(List<String> lines) {
        var grid = new GridPane(8, 3);
        grid.getColumnConstraints().add(new ColumnConstraints(135));
        grid.add(Nodes.label(lines.getFirst(), Styles.TEXT_BOLD), 0, 0, 2, 1);
        for (int row = 1; row < lines.size(); row++) {
            String[] parts = lines.get(row).split(" \\| ", -1);
            grid.addRow(row, Nodes.tag(parts[0], "chip"), Nodes.paragraph(parts[1]));
        }
        return grid;
    }
}

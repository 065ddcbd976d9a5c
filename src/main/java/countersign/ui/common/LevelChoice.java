package countersign.ui.common;

import atlantafx.base.theme.Styles;
import countersign.project.config.Level;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import javafx.scene.control.RadioButton;
import javafx.scene.layout.VBox;

/** The three levels, each with what it means. */
public final class LevelChoice extends VBox {
    private final Map<Level, RadioButton> buttons = new EnumMap<>(Level.class);
    private Consumer<Level> onChosen = _ -> {};

    public LevelChoice() {
        setSpacing(8);
        // No toggle group: Tab would skip two of them, and an arrow key would move the dot without choosing.
        for (Level level : Level.values()) {
            var button = new RadioButton(level.title() + (level == Level.DANGEROUS ? " (recommended)" : ""));
            button.setId("level-" + level.name().toLowerCase(Locale.ROOT));

            button.setAccessibleHelp(level.meaning());
            button.setOnAction(_ -> {
                show(level);
                onChosen.accept(level);
            });
            buttons.put(level, button);
            getChildren()
                    .add(new VBox(2, button, Nodes.paragraph(level.meaning(), Styles.TEXT_MUTED, "level-meaning")));
        }
    }

    public void show(Level level) {
        buttons.forEach((each, button) -> button.setSelected(each == level));
    }

    /** Hears only of what the person chooses. */
    public void setOnChosen(Consumer<Level> action) {
        onChosen = action;
    }
}

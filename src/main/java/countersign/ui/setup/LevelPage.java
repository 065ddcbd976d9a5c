package countersign.ui.setup;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;

import countersign.agent.HookAgent;
import countersign.agent.known.Agents;
import countersign.gate.Levels;
import countersign.project.config.Level;
import countersign.ui.common.Fxml;
import countersign.ui.common.LevelChoice;
import countersign.ui.common.Screen;
import countersign.ui.common.Tasks;
import java.util.SortedMap;
import java.util.TreeMap;
import javafx.fxml.FXML;
import javafx.scene.Parent;
import javafx.scene.control.Label;

/** One level for every agent. Nothing is stored until the person goes on with it. */
public final class LevelPage implements Screen {
    private final Levels levels;
    private final Tasks tasks;
    private final Parent root;
    private Level chosen = Level.DANGEROUS;

    /** Whether the person has picked a level on this visit. Only then may a stored one be lowered. */
    private boolean picked;

    @FXML
    private LevelChoice choice;

    @FXML
    private Label current;

    LevelPage(Levels levels, Tasks tasks) {
        this.levels = levels;
        this.tasks = tasks;
        root = Fxml.load("setup-level", this);
    }

    @FXML
    void initialize() {
        choice.show(chosen);
        choice.setOnChosen(level -> {
            chosen = level;
            picked = true;
        });
    }

    void save(Runnable then) {
        Level level = chosen;
        boolean mayLower = picked;
        tasks.change(
                () -> Agents.ALL.stream()
                        .map(HookAgent::name)
                        .forEach(agent -> levels.set(agent, mayLower ? level : level.orStricter(levels.of(agent)))),
                then);
    }

    @Override
    public Parent root() {
        return root;
    }

    @Override
    public void setShown(boolean shown) {
        if (shown) {
            picked = false;
            choice.lookup(".radio-button:selected").requestFocus();
            tasks.loader(this::showCurrent)
                    .load(() -> Agents.ALL.stream()
                            .collect(groupingBy(
                                    agent -> levels.of(agent.name()),
                                    TreeMap::new,
                                    mapping(HookAgent::title, joining(", ")))));
        }
    }

    private void showCurrent(SortedMap<Level, String> agents) {
        current.setText(agents.entrySet().stream()
                .map(each -> "“" + each.getKey().title() + "” for " + each.getValue())
                .collect(joining("; ", "Now: ", ".")));
        if (!picked) {
            chosen = chosen.orStricter(agents.lastKey());
            choice.show(chosen);
        }
    }
}

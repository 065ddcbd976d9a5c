package countersign.ui.conversations;

import atlantafx.base.theme.Styles;
import countersign.agent.known.Agents;
import countersign.call.ConversationId;
import countersign.gate.Levels;
import countersign.project.Level;
import countersign.ui.common.Loader;
import countersign.ui.common.Nodes;
import countersign.ui.common.Tasks;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.RadioMenuItem;
import org.jspecify.annotations.Nullable;

/** Shows and sets the level of one conversation, which cannot be below its agent's. */
final class LevelMenu extends MenuButton {
    private record Shown(ConversationId conversation, Level agent, Level own) {}

    private final Levels levels;
    private final Tasks tasks;
    private final Loader<Shown> loader;
    private @Nullable ConversationId conversation;
    private @Nullable Shown shown;

    LevelMenu(Levels levels, Tasks tasks) {
        this.levels = levels;
        this.tasks = tasks;
        this.loader = tasks.loader(this::draw);
        setId("conversationLevel");
        getStyleClass().addAll(Styles.SMALL, Styles.FLAT, Styles.ACCENT);
        Nodes.tip(this, "How much you are asked about in this conversation");
        Nodes.show(this, false);
    }

    void show(@Nullable ConversationId next) {
        if (!Objects.equals(next, conversation)) {
            conversation = next;
            shown = null;
            Nodes.show(this, false);
        }
        if (next != null && Agents.ALL.stream().anyMatch(agent -> agent.name().equals(next.agent()))) {
            loader.load(() -> new Shown(next, levels.of(next.agent()), levels.of(next)));
        }
    }

    void refresh() {
        show(conversation);
    }

    private void draw(Shown now) {
        if (now.conversation().equals(conversation) && !now.equals(shown)) {
            shown = now;
            setText(
                    switch (now.own()) {
                        case FOLLOW -> "Asks as the agent does";
                        case DANGEROUS -> "Asks about dangers";
                        case EVERYTHING -> "Asks about everything";
                    });
            getItems()
                    .setAll(Stream.of(Level.values())
                            .map(level -> item(level, now))
                            .toList());
            Nodes.show(this, true);
        }
    }

    private MenuItem item(Level level, Shown now) {
        var item = new RadioMenuItem(level.title()
                + (level == now.agent() ? " (as set for " + now.conversation().agentName() + ")" : ""));
        item.setId("conversation-" + level.name().toLowerCase(Locale.ROOT));
        item.setSelected(level == now.own());
        item.setDisable(level.compareTo(now.agent()) < 0);
        item.setOnAction(_ -> {
            item.setSelected(level == now.own());
            tasks.write(
                    () -> {
                        levels.set(now.conversation(), level);
                        return level;
                    },
                    _ -> refresh());
        });
        return item;
    }
}

package countersign.ui.conversations;

import static java.util.Objects.requireNonNull;

import atlantafx.base.theme.Styles;
import countersign.agent.known.Agents;
import countersign.call.ConversationId;
import countersign.gate.Levels;
import countersign.project.config.Level;
import countersign.ui.common.Loader;
import countersign.ui.common.Nodes;
import countersign.ui.common.Tasks;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import javafx.geometry.Side;
import javafx.scene.control.Button;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.MenuItem;
import javafx.scene.control.RadioMenuItem;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** Shows and sets the level of one conversation, which cannot be below its agent's. */
final class LevelMenu extends Button {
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
        setGraphic(Nodes.icon(Feather.CHEVRON_DOWN));
        setContentDisplay(ContentDisplay.RIGHT);
        setOnAction(_ -> {
            Shown now = requireNonNull(shown);
            new ContextMenu(Stream.of(Level.values())
                            .map(level -> item(level, now))
                            .toArray(MenuItem[]::new))
                    .show(this, Side.BOTTOM, 0, 0);
        });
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

            Nodes.show(this, true);
        }
    }

    private MenuItem item(Level level, Shown now) {
        var item = new RadioMenuItem(level.title()
                + (level == now.agent() ? " (as set for " + now.conversation().agentName() + ")" : ""));
        item.setId("conversation-" + level.name().toLowerCase(Locale.ROOT));
        item.setSelected(level == now.own());
        item.setDisable(level.compareTo(now.agent()) < 0);
        item.setOnAction(_ -> tasks.change(() -> levels.set(now.conversation(), level), this::refresh));
        return item;
    }
}

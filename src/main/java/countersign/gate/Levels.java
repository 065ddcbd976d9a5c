package countersign.gate;

import countersign.call.ConversationId;
import countersign.project.config.ConfigFile;
import countersign.project.config.HookSettings;
import countersign.project.config.Level;
import java.util.Map;

/**
 * The level of each agent and conversation. It is kept in the configuration, so that neither a restart nor a history that
 * is off lowers it unnoticed. Every method touches the disk, and the setters throw {@link StoreFailure}.
 */
public final class Levels {
    private final ConfigFile config;
    private final Runnable changed;

    Levels(ConfigFile config, Runnable changed) {
        this.config = config;
        this.changed = changed;
    }

    public Level of(String agent) {
        return config.get().hooks().level(agent);
    }

    public Level of(ConversationId conversation) {
        return config.get().hooks().level(conversation);
    }

    /** The conversations that have a level of their own. */
    public Map<ConversationId, Level> conversations() {
        return config.get().hooks().conversations();
    }

    public void set(String agent, Level level) {
        config.edit(json -> HookSettings.setLevel(json, agent, null, level));
        changed.run();
    }

    /** At or below its agent's level, the conversation follows that. */
    public void set(ConversationId conversation, Level level) {
        // Not the level in force, which a mistake in the lists may have raised: this edit removes the mistake.
        Level agents = config.get().hooks().agents().getOrDefault(conversation.agent(), Level.FOLLOW);
        Level own = level.compareTo(agents) > 0 ? level : Level.FOLLOW;
        config.edit(json -> HookSettings.setLevel(json, conversation.agent(), conversation.session(), own));
        changed.run();
    }
}

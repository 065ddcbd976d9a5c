package countersign.gate;

import countersign.call.ConversationId;
import countersign.project.ConfigFile;
import countersign.project.HookSettings;
import java.util.List;

/**
 * "Review everything": calls are asked when they are first screened, before the agent's own rules can run them. It is
 * kept in the configuration, so that neither a restart nor a history that is off switches it off unnoticed. Every
 * method touches the disk, and the setters throw {@link StoreFailure}.
 */
public final class ReviewEverything {
    private final ConfigFile config;
    private final Runnable changed;

    ReviewEverything(ConfigFile config, Runnable changed) {
        this.config = config;
        this.changed = changed;
    }

    public boolean isOn(String agent) {
        return config.get().hooks().reviews(agent);
    }

    /** The conversations that have it on by themselves. */
    public List<ConversationId> conversations() {
        return List.copyOf(config.get().hooks().reviewedConversations());
    }

    public void set(String agent, boolean on) {
        config.edit(json -> HookSettings.review(json, agent, null, on));
        changed.run();
    }

    public void set(ConversationId conversation, boolean on) {
        config.edit(json -> HookSettings.review(json, conversation.agent(), conversation.session(), on));
        changed.run();
    }
}

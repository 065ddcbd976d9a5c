package countersign.gate;

import countersign.call.ConversationId;
import countersign.project.HookSettings;
import java.util.List;

/**
 * "Review everything": calls are asked when they are first screened, before the agent's own rules can run them. It is
 * kept in the configuration, so that neither a restart nor a history that is off switches it off unnoticed. Every
 * method touches the disk, and the setters throw {@link StoreFailure}.
 */
public final class ReviewEverything {
    private final Rules rules;
    private final Runnable changed;

    ReviewEverything(Rules rules, Runnable changed) {
        this.rules = rules;
        this.changed = changed;
    }

    public boolean isOn(String agent) {
        return rules.config().hooks().reviewedAgents().contains(agent);
    }

    /** The conversations that have it on by themselves. */
    public List<ConversationId> conversations() {
        return List.copyOf(rules.config().hooks().reviewedConversations());
    }

    public void set(String agent, boolean on) {
        rules.configure(config -> HookSettings.review(config, agent, null, on));
        changed.run();
    }

    public void set(ConversationId conversation, boolean on) {
        rules.configure(config -> HookSettings.review(config, conversation.agent(), conversation.session(), on));
        changed.run();
    }
}

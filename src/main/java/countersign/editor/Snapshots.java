package countersign.editor;

import countersign.call.ConversationId;
import countersign.gate.Conversation;
import countersign.gate.Conversations;
import countersign.gate.Rules;
import countersign.grant.GrantStore;
import countersign.history.Database;
import countersign.policy.Layer;
import countersign.policy.Origin;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads the rules of a context from the layers that apply there. Touches the disk. */
public final class Snapshots {
    private final Rules rules;
    private final Conversations conversations;
    private final Database database;

    public Snapshots(Rules rules, Conversations conversations, Database database) {
        this.rules = rules;
        this.conversations = conversations;
        this.database = database;
    }

    /** What an {@code earlier} snapshot of the context worked out is used again where it still holds. */
    public Snapshot take(GrantContext context, @Nullable Snapshot earlier) {
        return new Snapshot(context, stores(context), rules.policy(), database, earlier);
    }

    private Map<Origin, GrantStore> stores(GrantContext context) {
        return switch (context) {
            case GrantContext.OfConfig _, GrantContext.OfEveryProject _ -> byOrigin(rules.layers());
            case GrantContext.OfProject(Path project) -> byOrigin(rules.layers(project));
            case GrantContext.OfConversation(ConversationId id, Path project) -> {
                Conversation conversation = conversations.get(id, project);
                yield byOrigin(rules.layers(conversation, conversation.turn()));
            }
            case GrantContext.OfSloth sloth ->
                sloth.lists() == null
                        ? Map.of(Origin.CONVERSATION, sloth.conversation())
                        : Map.of(Origin.CONVERSATION, sloth.conversation(), Origin.PROJECT, sloth.lists());
        };
    }

    private static Map<Origin, GrantStore> byOrigin(List<Layer> layers) {
        return layers.stream().collect(Collectors.toMap(Layer::origin, layer -> layer));
    }
}

package countersign.editor;

import countersign.advice.Reaches;
import countersign.call.ConversationId;
import countersign.gate.Conversation;
import countersign.gate.Conversations;
import countersign.gate.Rules;
import countersign.grant.GrantStore;
import countersign.history.db.Database;
import countersign.policy.Layer;
import countersign.policy.Origin;
import java.nio.file.Path;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads the rules of a context from the layers that apply there. Touches the disk. */
public final class Snapshots {
    /** With more, flagging them would keep the list off the screen for longer than a blink. */
    private static final int FLAGGED_AT_ONCE = 300;

    private static final int REMEMBERED_PROJECTS = 4;

    private record Known(Reaches reaches, Instant since) {}

    private final SequencedMap<Path, Known> known = new LinkedHashMap<>();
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
        return new Snapshot(context, stores(context), reaches(context.project()), database, earlier, Integer.MAX_VALUE);
    }

    /** Quick even for thousands of rules, but then {@link Snapshot#isFlagged without flags}. */
    public Snapshot glance(GrantContext context) {
        return new Snapshot(context, stores(context), reaches(context.project()), database, null, FLAGGED_AT_ONCE);
    }

    /** The conversations of a project share most of their rules. What those do depends on the disk, so it is not kept for long. */
    private synchronized Reaches reaches(Path project) {
        Instant now = Instant.now();
        Known found = known.get(project);
        if (found == null || found.since().plus(Snapshot.FLAGS_HOLD).isBefore(now)) {
            found = new Known(new Reaches(rules.policy(), project), now);
        }
        known.putLast(project, found);
        if (known.size() > REMEMBERED_PROJECTS) {
            known.pollFirstEntry();
        }
        return found.reaches();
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

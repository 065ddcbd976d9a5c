package countersign.project;

import countersign.call.ConversationId;
import countersign.text.BadInput;
import countersign.text.Json;
import java.time.Duration;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The {@code hooks} section of {@code config.json}.
 *
 * @param expiry how long a hook's call may wait, if less than the hook itself can
 * @param reviewedAgents those for which "Review everything" is on
 */
public record HookSettings(
        Optional<Duration> expiry, Set<String> reviewedAgents, Set<ConversationId> reviewedConversations) {
    static final HookSettings DEFAULT = new HookSettings(Optional.empty(), Set.of(), Set.of());
    static final List<String> KEYS = List.of("expirySeconds", "reviewEverything");

    static HookSettings read(JsonNode section) {
        JsonNode seconds = section.path("expirySeconds");
        if (!seconds.isMissingNode() && !(seconds.isInt() && seconds.intValue() > 0)) {
            throw new BadInput("hooks.expirySeconds must be a whole number above 0");
        }
        JsonNode reviewed = section.path("reviewEverything");
        if (!reviewed.isMissingNode()
                && !(reviewed.isArray() && reviewed.valueStream().allMatch(JsonNode::isObject))) {
            throw new BadInput("hooks.reviewEverything must be a list such as [{\"agent\": \"claude\"}]");
        }
        Set<String> agents = new HashSet<>();
        Set<ConversationId> conversations = new LinkedHashSet<>();
        for (JsonNode one : reviewed) {
            if (one.has("conversation")) {
                conversations.add(new ConversationId(Json.text(one, "agent"), Json.text(one, "conversation")));
            } else {
                agents.add(Json.text(one, "agent"));
            }
        }
        return new HookSettings(
                seconds.isInt() ? Optional.of(Duration.ofSeconds(seconds.intValue())) : Optional.empty(),
                agents,
                conversations);
    }

    public boolean reviews(ConversationId conversation) {
        return reviewedAgents.contains(conversation.agent()) || reviewedConversations.contains(conversation);
    }

    /** Switches "Review everything" in a configuration, for a whole agent if no conversation is named. */
    public static void review(ObjectNode config, String agent, @Nullable String conversation, boolean on) {
        ArrayNode list = config.withObjectProperty("hooks").withArrayProperty("reviewEverything");
        list.removeIf(one -> agent.equals(Json.optionalText(one, "agent"))
                && Objects.equals(conversation, Json.optionalText(one, "conversation")));
        if (on) {
            ObjectNode one = list.addObject().put("agent", agent);
            if (conversation != null) {
                one.put("conversation", conversation);
            }
        }
    }
}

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
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The {@code hooks} section of {@code config.json}.
 *
 * @param expiry how long a hook's call may wait, if less than the hook itself can
 * @param reviewedAgents those for which "Review everything" is on
 * @param reviewInDoubt that setting cannot be read in full, so it counts as on for every agent
 */
public record HookSettings(
        Optional<Duration> expiry,
        Set<String> reviewedAgents,
        Set<ConversationId> reviewedConversations,
        boolean reviewInDoubt) {
    static final HookSettings DEFAULT = new HookSettings(Optional.empty(), Set.of(), Set.of(), false);

    private static final String REVIEW = "reviewEverything";

    static HookSettings read(ObjectNode config, Consumer<String> mistakes) {
        var section = new Section(config, "hooks", List.of("expirySeconds", REVIEW), mistakes);
        JsonNode reviewed = section.get(REVIEW);
        boolean inDoubt = reviewed.isMissingNode()
                ? section.mayBeMisspelt(REVIEW, JsonNode::isArray)
                : !reviewed.isArray() || !reviewed.valueStream().allMatch(HookSettings::isReadable);
        if (inDoubt) {
            section.mistake(
                    REVIEW,
                    "a list such as [{\"agent\": \"claude\"}]",
                    "Meanwhile Review everything is on for every agent.");
        }
        Set<String> agents = new HashSet<>();
        Set<ConversationId> conversations = new LinkedHashSet<>();
        reviewed.valueStream().filter(HookSettings::isReadable).forEach(one -> {
            if (one.has("conversation")) {
                conversations.add(conversation(one));
            } else {
                agents.add(Json.text(one, "agent"));
            }
        });
        return new HookSettings(
                section.count("expirySeconds", "The default is used.").map(Duration::ofSeconds),
                agents,
                conversations,
                inDoubt);
    }

    public boolean reviews(String agent) {
        return reviewInDoubt || reviewedAgents.contains(agent);
    }

    public boolean reviews(ConversationId conversation) {
        return reviews(conversation.agent()) || reviewedConversations.contains(conversation);
    }

    /**
     * Switches "Review everything" in a configuration, for a whole agent if no conversation is named. What cannot be
     * read of that setting goes, or the switch could not turn it off.
     */
    public static void review(ObjectNode config, String agent, @Nullable String conversation, boolean on) {
        ObjectNode hooks = Config.section(config, "hooks");
        ArrayNode list = hooks.get(REVIEW) instanceof ArrayNode stored ? stored : hooks.putArray(REVIEW);
        list.removeIf(one -> !isReadable(one)
                || (agent.equals(Json.text(one, "agent"))
                        && Objects.equals(conversation, Json.optionalText(one, "conversation"))));
        if (on) {
            ObjectNode one = list.addObject().put("agent", agent);
            if (conversation != null) {
                one.put("conversation", conversation);
            }
        }
    }

    private static boolean isReadable(JsonNode one) {
        try {
            var _ = one.has("conversation") ? conversation(one) : Json.text(one, "agent");
            return true;
        } catch (BadInput e) {
            return false;
        }
    }

    private static ConversationId conversation(JsonNode one) {
        return new ConversationId(Json.text(one, "agent"), Json.text(one, "conversation"));
    }
}

package countersign.project.config;

import countersign.call.ConversationId;
import countersign.text.BadInput;
import countersign.text.Json;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The {@code hooks} section of {@code config.json}.
 *
 * @param expiry how long a hook's call may wait, if less than the hook itself can
 * @param conversations those that have a level of their own
 * @param least the lowest level of any agent. A list that cannot be read in full may name any, so its level holds for all.
 */
public record HookSettings(
        Optional<Duration> expiry, Map<String, Level> agents, Map<ConversationId, Level> conversations, Level least) {
    static final HookSettings DEFAULT = new HookSettings(Optional.empty(), Map.of(), Map.of(), Level.FOLLOW);

    private static final List<Level> LISTED = List.of(Level.EVERYTHING, Level.DANGEROUS);

    static HookSettings read(ObjectNode config, Consumer<String> mistakes) {
        var section = new Section(
                config, "hooks", List.of("expirySeconds", key(Level.DANGEROUS), key(Level.EVERYTHING)), mistakes);
        Map<String, Level> agents = new HashMap<>();
        Map<ConversationId, Level> conversations = new LinkedHashMap<>();
        Level least = Level.FOLLOW;
        for (Level level : LISTED) {
            JsonNode list = section.get(key(level));
            boolean inDoubt = list.isMissingNode()
                    ? section.mayBeMisspelt(key(level), JsonNode::isArray)
                    : !list.isArray() || !list.valueStream().allMatch(HookSettings::isReadable);
            if (inDoubt && least == Level.FOLLOW) {
                least = level;
                section.mistake(
                        key(level),
                        "a list such as [{\"agent\": \"claude\"}]",
                        "Meanwhile every agent's level is at least “" + level.title() + "”.");
            }
            list.valueStream().filter(HookSettings::isReadable).forEach(one -> {
                if (one.has("conversation")) {
                    conversations.putIfAbsent(conversation(one), level);
                } else {
                    agents.putIfAbsent(Json.text(one, "agent"), level);
                }
            });
        }
        return new HookSettings(
                section.count("expirySeconds", "The default is used.").map(Duration::ofSeconds),
                agents,
                conversations,
                least);
    }

    public Level level(String agent) {
        return agents.getOrDefault(agent, Level.FOLLOW).orStricter(least);
    }

    /** A conversation's own level can only add to its agent's. */
    public Level level(ConversationId conversation) {
        return conversations.getOrDefault(conversation, Level.FOLLOW).orStricter(level(conversation.agent()));
    }

    /**
     * Sets a level in a configuration, for a whole agent if no conversation is named. What cannot be read of the lists
     * goes, or no level could be lowered.
     */
    public static void setLevel(ObjectNode config, String agent, @Nullable String conversation, Level chosen) {
        ObjectNode hooks = Config.section(config, "hooks");
        for (Level level : LISTED) {
            ArrayNode list = hooks.get(key(level)) instanceof ArrayNode stored ? stored : hooks.putArray(key(level));
            list.removeIf(one -> !isReadable(one)
                    || (agent.equals(Json.text(one, "agent"))
                            && Objects.equals(conversation, Json.optionalText(one, "conversation"))));
            if (level == chosen) {
                ObjectNode one = list.addObject().put("agent", agent);
                if (conversation != null) {
                    one.put("conversation", conversation);
                }
            }
        }
    }

    private static String key(Level level) {
        return level == Level.EVERYTHING ? "reviewEverything" : "reviewDangerous";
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

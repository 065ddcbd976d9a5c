package countersign.agent.copilot;

import countersign.call.ConversationId;
import countersign.text.Json;
import java.util.LinkedHashMap;
import tools.jackson.databind.JsonNode;

/** A subagent has a session of its own, and names only its parent. This leads from there to the user's session. */
final class Subagents {
    private static final int REMEMBERED = 1024;

    /** By the subagent's id, the least lately used first. */
    private final LinkedHashMap<String, String> sessions = new LinkedHashMap<>(16, 0.75f, true);

    static boolean sent(JsonNode payload) {
        return Json.optionalText(payload, "parentAgentId") != null;
    }

    /** A parent that is itself a subagent is known, because the call that started its child came here. */
    synchronized String sessionOf(JsonNode payload) {
        String parent = Json.optionalText(payload, "parentAgentId");
        if (parent == null) {
            return Json.text(payload, "sessionId");
        }
        String session = sessions.getOrDefault(parent, parent);
        String own = payload.path("agentId").stringValue("");
        if (ConversationId.isValid(own) && ConversationId.isValid(session)) {
            sessions.put(own, session);
        }
        if (sessions.size() > REMEMBERED) {
            sessions.pollFirstEntry();
        }
        return session;
    }
}

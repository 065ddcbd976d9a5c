package countersign.proxy.acp;

import countersign.proxy.ConsoleLink;
import countersign.proxy.Rpc;
import countersign.text.Json;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Follows the agent's sessions through the messages that pass, and tells the console of them. */
final class Sessions {
    private static final Set<String> OPENERS =
            Set.of("initialize", "session/new", "session/fork", "session/load", "session/resume");

    private final ConsoleLink console;
    private final String run = UUID.randomUUID().toString();
    private final Map<String, JsonNode> asked = new ConcurrentHashMap<>();
    private final Map<String, Session> open = new ConcurrentHashMap<>();
    private String agent;
    private boolean lastingIds;

    Sessions(String program, ConsoleLink console) {
        this.agent = program;
        this.console = console;
    }

    @Nullable
    Session of(JsonNode message) {
        return open.get(sessionId(message.path("params")));
    }

    void fromEditor(JsonNode message) {
        String method = Rpc.method(message);
        Session session = of(message);
        if (OPENERS.contains(method) && Rpc.isRequest(message)) {
            asked.put(Rpc.key(message.path("id")), message);
        } else if (session != null && method.equals("session/prompt")) {
            session.prompted(message.at("/params/prompt"));
            console.tell(session.about().put("event", "turn"));
        } else if (session != null && (method.equals("session/cancel") || method.equals("session/close"))) {
            session.cancel();
        }
    }

    void fromAgent(JsonNode message) {
        Session session = of(message);
        if (session != null && Rpc.method(message).equals("session/update")) {
            session.updated(message.at("/params/update"));
        }
        JsonNode request =
                message.has("method") || !message.has("id") ? null : asked.remove(Rpc.key(message.path("id")));
        if (request == null || !message.has("result")) {
            return;
        }
        JsonNode result = message.path("result");
        JsonNode params = request.path("params");
        switch (Rpc.method(request)) {
            case "initialize" -> introduced(result);
            case "session/new", "session/fork" -> opened(sessionId(result), lastingIds, params);
            default -> opened(sessionId(params), true, params);
        }
    }

    void close(JsonNode message) {
        Session session = open.remove(sessionId(message.path("params")));
        if (session != null) {
            end(session);
        }
    }

    void endTurns() {
        for (Session session : open.values()) {
            session.prompted(Json.array());
            console.tell(session.about().put("event", "turn"));
        }
    }

    void closeAll() {
        open.values().forEach(this::end);
    }

    private void introduced(JsonNode result) {
        agent = result.at("/agentInfo/name").stringValue(result.at("/info/name").stringValue(agent));
        lastingIds = result.at("/agentCapabilities/loadSession").booleanValue(false)
                || result.at("/agentCapabilities/sessionCapabilities/resume").isObject()
                || result.at("/capabilities/session").isObject();
    }

    /** An agent that cannot resume may count its sessions from 1 in every run. They must not inherit grants. */
    private void opened(String id, boolean lasting, JsonNode params) {
        var session = new Session(
                "acp:" + agent,
                lasting ? id : id + "@" + run,
                params.path("cwd").stringValue(""));
        open.put(id, session);
        console.tell(session.about().put("event", "start"));
    }

    private void end(Session session) {
        console.tell(session.about().put("event", "end"));
    }

    private static String sessionId(JsonNode holder) {
        return holder.path("sessionId").stringValue("");
    }
}

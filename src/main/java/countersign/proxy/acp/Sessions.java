package countersign.proxy.acp;

import static java.util.Objects.requireNonNullElse;

import countersign.call.ConversationId;
import countersign.proxy.ConsoleLink;
import countersign.proxy.Rpc;
import countersign.text.Json;
import countersign.text.Sha256;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedSet;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Follows the agent's sessions through the messages that pass, and tells the console of them. */
final class Sessions {
    private static final Set<String> CREATORS = Set.of("session/new", "session/fork");
    private static final Set<String> LOADERS = Set.of("session/load", "session/resume");
    private static final Set<String> CLOSERS = Set.of("session/close", "session/delete");
    private static final Path OWN_FOLDER = Path.of("").toAbsolutePath();

    private final ConsoleLink console;
    private final String run = UUID.randomUUID().toString();
    private final Map<String, JsonNode> asked = new HashMap<>();
    private final Map<String, Session> open = new HashMap<>();

    /** Where the editor has had the agent work, the latest first. */
    private final SequencedSet<Path> folders = new LinkedHashSet<>(List.of(OWN_FOLDER));

    private String agent;
    private boolean lastingIds;

    Sessions(String program, ConsoleLink console) {
        this.agent = program;
        this.console = console;
    }

    static String idIn(JsonNode message) {
        return message.at("/params/sessionId").stringValue("");
    }

    static boolean stopsWork(JsonNode message) {
        return Rpc.method(message).equals("session/cancel") || CLOSERS.contains(Rpc.method(message));
    }

    synchronized @Nullable Session of(JsonNode message) {
        return open.get(idIn(message));
    }

    /** For a session that nobody announced: one in each folder where it may be working, the likeliest first. */
    synchronized List<Session> standIns() {
        return folders.stream()
                .map(folder -> session("unknown-" + Sha256.of(folder.toString()).substring(0, 12), false, folder))
                .toList();
    }

    /** Whether the first session is the second, or a subagent under it. */
    synchronized boolean isWithin(String id, String otherId) {
        Session session = open.get(id);
        Session other = open.get(otherId);
        return id.equals(otherId) || (session != null && other != null && session.isWithin(other));
    }

    synchronized void fromEditor(JsonNode message) {
        String method = Rpc.method(message);
        Session session = of(message);
        if (Rpc.isRequest(message) && method.equals("initialize")) {
            asked.put(Rpc.key(message.path("id")), message);
        } else if (Rpc.isRequest(message) && (CREATORS.contains(method) || LOADERS.contains(method))) {
            asked.put(Rpc.key(message.path("id")), message);
            folders.addFirst(folderOf(message));
            if (LOADERS.contains(method)) {
                // The agent may ask before it replies.
                open(idIn(message), true, folderOf(message));
            }
        } else if (session != null && method.equals("session/prompt")) {
            startTurn(session.root(), message.at("/params/prompt"));
            if (Rpc.isRequest(message) && !session.isSubagent()) {
                asked.put(Rpc.key(message.path("id")), message);
            }
        } else if (session != null && stopsWork(message)) {
            session.cancel();
        }
    }

    synchronized void fromAgent(JsonNode message) {
        Session session = of(message);
        if (session != null && Rpc.method(message).equals("session/update")) {
            updated(session, message.at("/params/update"));
        }
        JsonNode request =
                message.has("method") || !message.has("id") ? null : asked.remove(Rpc.key(message.path("id")));
        if (request != null && Rpc.method(request).equals("session/prompt")) {
            Optional.ofNullable(of(request)).ifPresent(prompted -> tell(prompted, "finish"));
        } else if (request != null && message.has("result")) {
            succeeded(request, message.path("result"));
        } else if (request != null && LOADERS.contains(Rpc.method(request))) {
            forget(idIn(request));
        }
    }

    /** For a message that {@link #stopsWork}, once the session's cards are withdrawn. */
    synchronized void stopped(JsonNode message) {
        Session session = of(message);
        if (session != null && CLOSERS.contains(Rpc.method(message))) {
            forget(idIn(message));
            if (!session.isSubagent()) {
                tell(session, "end");
            }
        }
    }

    synchronized void endTurns() {
        conversations().forEach(session -> startTurn(session, Json.array()));
    }

    synchronized void closeAll() {
        conversations().forEach(session -> tell(session, "end"));
    }

    private void updated(Session session, JsonNode update) {
        String id = update.path("sessionId").stringValue("");
        if (id.isEmpty() || !update.path("sessionUpdate").stringValue("").equals("subagent_update")) {
            session.updated(update);
            return;
        }
        // A session keeps its first owner, so that no conversation can take on another's grants.
        Session child = open.computeIfAbsent(id, _ -> new Session(session));
        if (child.isSubagent()) {
            child.described(update);
        }
    }

    private void succeeded(JsonNode request, JsonNode result) {
        if (Rpc.method(request).equals("initialize")) {
            introduced(result);
            return;
        }
        String id = idIn(request);
        if (CREATORS.contains(Rpc.method(request))) {
            id = result.path("sessionId").stringValue("");
            open(id, lastingIds, folderOf(request));
        }
        Session session = open.get(id);
        if (session != null) {
            tell(session, "start");
        }
    }

    private void introduced(JsonNode result) {
        agent = result.at("/agentInfo/name").stringValue(result.at("/info/name").stringValue(agent));
        lastingIds = result.at("/agentCapabilities/loadSession").booleanValue(false)
                || result.at("/agentCapabilities/sessionCapabilities/resume").isObject()
                || result.at("/capabilities/session").isObject();
    }

    /** An agent that cannot resume may count its sessions from 1 in every run. They must not inherit grants. */
    private Session session(String id, boolean lasting, Path cwd) {
        return new Session(usable("acp:" + agent), usable(lasting ? id : id + "@" + run), lasting, cwd);
    }

    private void open(String id, boolean lasting, Path cwd) {
        forget(id);
        open.put(id, session(id, lasting, cwd));
    }

    /** With its subagents. */
    private void forget(String id) {
        Session session = open.get(id);
        open.values().removeIf(one -> session != null && one.isWithin(session));
    }

    private void startTurn(Session session, JsonNode prompt) {
        session.prompted(prompt);
        tell(session, "turn");
    }

    private void tell(Session session, String event) {
        console.tell(session.about().put("event", event));
    }

    private Stream<Session> conversations() {
        return open.values().stream().filter(session -> !session.isSubagent());
    }

    private static Path folderOf(JsonNode request) {
        return requireNonNullElse(Session.folderIn(request.path("params")), OWN_FOLDER);
    }

    /** The console would turn down every call under a name that it cannot store, before looking at any refusal. */
    private static String usable(String name) {
        return ConversationId.isValid(name)
                ? name
                : Sha256.of(Json.compact(Json.array().add(name)));
    }
}

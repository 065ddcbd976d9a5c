package countersign.proxy.acp;

import countersign.proxy.ConsoleLink;
import countersign.proxy.Line;
import countersign.proxy.Outlet;
import countersign.proxy.Protocol;
import countersign.proxy.Rpc;
import countersign.proxy.Ruling;
import countersign.text.BadInput;
import countersign.text.Json;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import tools.jackson.databind.JsonNode;

/**
 * Answers an agent's requests for permission from the console. Whatever it cannot answer is the editor's, once it has
 * passed the refusals.
 */
public final class AcpProxy implements Protocol {
    private static final String PERMISSION = "session/request_permission";

    private final Outlet editor;
    private final Outlet agent;
    private final ConsoleLink console;
    private final Sessions sessions;

    /** The session id in each request that waits for the console. */
    private final Map<String, String> waiting = new ConcurrentHashMap<>();

    /** {@code program} names the agent if it does not name itself. */
    public AcpProxy(String program, Outlet editor, Outlet agent, ConsoleLink console) {
        this.editor = editor;
        this.agent = agent;
        this.console = console;
        this.sessions = new Sessions(program, console);
    }

    @Override
    public void fromClient(Line line) {
        JsonNode json = line.parseLeniently();
        Collection<JsonNode> messages = Rpc.messages(json);
        if (json.isMissingNode() && !line.isBlank()) {
            // It may be a prompt with a large attachment, and a turn's grants must not outlive their turn.
            sessions.endTurns();
        }
        messages.forEach(sessions::fromEditor);
        agent.send(line);
        for (JsonNode message : messages) {
            if (Sessions.stopsWork(message)) {
                withdraw(Sessions.idIn(message));
                sessions.stopped(message);
            }
        }
    }

    @Override
    public void fromChild(Line line) {
        JsonNode json = line.withoutByteOrderMark().parseLeniently();
        if (json.isMissingNode() ? mayAsk(line) : Rpc.messages(json).stream().anyMatch(AcpProxy::asks)) {
            take(line);
            return;
        }
        Rpc.messages(json).forEach(sessions::fromAgent);
        JsonNode cancelled = json.at("/params/requestId");
        if (!(Rpc.method(json).equals("$/cancel_request")
                && Rpc.isId(cancelled)
                && console.withdraw(Rpc.key(cancelled)))) {
            editor.send(line);
        }
    }

    @Override
    public void end() {
        sessions.closeAll();
    }

    /** ACP allows an id of null. */
    private static boolean asks(JsonNode message) {
        return Rpc.method(message).equals(PERMISSION) && message.has("id");
    }

    /** Whether an editor with wider limits than ours could find a request for permission in this line. */
    private static boolean mayAsk(Line unreadable) {
        JsonNode start = unreadable.skim();
        boolean known = start.has("method") || start.has("result") || start.has("error");
        return Rpc.messages(start).stream().anyMatch(one -> Rpc.method(one).equals(PERMISSION))
                || (!known && !start.isMissingNode() && unreadable.mayContain("request_permission"));
    }

    private void take(Line line) {
        try {
            JsonNode json = line.withoutByteOrderMark().parse();
            if (json.isArray()) {
                // One reply to the whole batch would keep every call waiting for the slowest answer.
                json.forEach(message -> fromChild(Line.of(message)));
            } else {
                hold(line, json);
            }
        } catch (BadInput e) {
            agent.send(Rpc.turnDown(line.salvage(), Rpc.NOT_PASSED_ON + e.getMessage()));
        }
    }

    /** Only one-time options are ever chosen, so that the agent remembers nothing and a revoke here holds. */
    private void hold(Line line, JsonNode request) {
        JsonNode id = request.path("id");
        String key = Rpc.key(id);
        if (console.holds(key)) {
            throw new BadInput("a request with this id is already waiting");
        }
        JsonNode params = request.path("params");
        JsonNode allow = PermissionRequest.option(params, "allow_once");
        JsonNode reject = PermissionRequest.option(params, "reject_once");
        Session known = sessions.of(request);
        List<Session> places = known == null ? sessions.standIns() : List.of(known);
        // Otherwise the answer is the editor's, but a refused call must not get that far.
        boolean answerable = known != null && allow != null && reject != null;
        JsonNode question =
                answerable ? PermissionRequest.question(params, places.getFirst()) : screening(params, places);
        Runnable cancelled = () -> answer(id, Json.object().put("outcome", "cancelled"));
        waiting.put(key, Sessions.idIn(request));
        console.ask(
                key,
                question,
                ruling -> {
                    waiting.remove(key);
                    boolean refused = ruling.kind() == Ruling.Kind.DENY;
                    if (places.getFirst().isCancelled() || (refused && reject == null)) {
                        cancelled.run();
                    } else if (ruling.kind() == Ruling.Kind.UNDECIDED || (!refused && !answerable)) {
                        editor.send(line);
                    } else {
                        JsonNode option = refused ? reject : allow;
                        answer(id, Json.object().put("outcome", "selected").set("optionId", option));
                    }
                },
                () -> {
                    waiting.remove(key);
                    cancelled.run();
                });
        // The request may have crossed the editor's cancellation.
        if (places.getFirst().isCancelled()) {
            console.withdraw(key);
        }
    }

    /** A request may name several calls, and may run in several places. If any of those is refused, that one is asked about. */
    private JsonNode screening(JsonNode params, List<Session> places) {
        List<JsonNode> readings = places.stream()
                .flatMap(place -> PermissionRequest.screenings(params, place))
                .toList();
        return readings.stream()
                .filter(reading ->
                        readings.size() > 1 && console.storedRefusal(reading).isPresent())
                .findFirst()
                .orElse(readings.getFirst());
    }

    private void withdraw(String sessionId) {
        waiting.forEach((key, asker) -> {
            if (sessions.isWithin(asker, sessionId)) {
                console.withdraw(key);
            }
        });
    }

    private void answer(JsonNode id, JsonNode outcome) {
        agent.send(Rpc.result(id, Json.object().set("outcome", outcome)));
    }
}

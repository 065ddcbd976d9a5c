package countersign.proxy.mcp;

import countersign.call.Hints;
import countersign.proxy.ConsoleLink;
import countersign.proxy.Line;
import countersign.proxy.Outlet;
import countersign.proxy.Protocol;
import countersign.proxy.Rpc;
import countersign.text.BadInput;
import countersign.text.Json;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Holds each {@code tools/call} until the console allows it. One proxy is one conversation. */
public final class McpProxy implements Protocol {
    private static final List<String> USUAL_PARAMS = List.of("name", "arguments", "_meta", "task");

    // From revision 2026-07-28 there is no handshake, and each request has these in its _meta.
    private static final String REVISION = "io.modelcontextprotocol/protocolVersion";
    private static final String CLIENT = "io.modelcontextprotocol/clientInfo";

    /** MCP's code for a request that the user turned down. */
    private static final int USER_REJECTED = -1;

    /**
     * What the command line says of one proxy.
     *
     * @param heartbeat the time between progress notifications for a waiting call
     * @param timeout how long the client waits for a call; null if that is not known
     */
    public record Settings(
            String server,
            Path cwd,
            Duration heartbeat,
            @Nullable Duration timeout,
            Consumer<String> complaints) {}

    private final Settings settings;
    private final Outlet client;
    private final Outlet server;
    private final ConsoleLink console;
    private final String conversation = UUID.randomUUID().toString();
    private final Catalog catalog = new Catalog();
    private final RoundTrips roundTrips = new RoundTrips();

    /** For each call to which the client still expects a response. */
    private final Map<String, Progress> progress = new ConcurrentHashMap<>();

    private String clientName = "";

    public McpProxy(Settings settings, Outlet client, Outlet server, ConsoleLink console) {
        this.settings = settings;
        this.client = client;
        this.server = server;
        this.console = console;
    }

    @Override
    public void fromClient(Line line) {
        if (line.isBlank()) {
            server.send(line);
            return;
        }
        JsonNode json;
        try {
            json = line.parse();
            MessageCheck.check(json);
            if (Rpc.method(json).equals(MessageCheck.CALL)) {
                hold(line.unsplittable(), json);
                return;
            }
        } catch (BadInput e) {
            String cause = Rpc.NOT_PASSED_ON + e.getMessage();
            settings.complaints().accept(cause);
            client.send(Rpc.turnDown(line.salvage(), cause));
            return;
        }
        boolean forServer = true;
        for (JsonNode message : Rpc.messages(json)) {
            catalog.fromClient(message);
            switch (Rpc.method(message)) {
                case "initialize" ->
                    clientName = message.at("/params/clientInfo/name").stringValue("");
                // The server has never heard of a call that was still waiting.
                case "notifications/cancelled" -> forServer = !cancel(message.at("/params/requestId"));
                default -> {}
            }
        }
        if (forServer || json.isArray()) {
            server.send(line.unsplittable());
        }
    }

    @Override
    public void fromChild(Line line) {
        JsonNode json = line.parseLeniently();
        for (JsonNode message : Rpc.messages(json)) {
            catalog.fromServer(message);
            if (!message.has("method") && message.has("id")) {
                progress.remove(Rpc.key(message.path("id")));
                roundTrips.answered(message);
            }
        }
        JsonNode token = json.at("/params/progressToken");
        client.send(
                Rpc.method(json).equals(Progress.METHOD) && Rpc.isId(token)
                        ? progress.values().stream()
                                .filter(call -> call.isFor(token))
                                .findAny()
                                .map(call -> call.follow(line, json))
                                .orElse(line)
                        : line);
    }

    @Override
    public void end() {
        console.tell(about().put("event", "end"));
    }

    private void hold(Line line, JsonNode request) {
        String key = Rpc.key(request.path("id"));
        if (console.holds(key)) {
            throw new BadInput("a call with this id is already waiting");
        }
        JsonNode question = question(request.path("params"));
        if (roundTrips.claim(request.path("params"))) {
            console.storedRefusal(question)
                    .ifPresentOrElse(reason -> refuse(request, reason), () -> forward(line, request));
            return;
        }
        JsonNode token = request.at("/params/_meta/progressToken");
        var waiting = new Progress(token, client);
        progress.put(key, waiting);
        if (Rpc.isId(token)) {
            waiting.start(settings.heartbeat());
        }
        console.ask(
                key,
                question,
                ruling -> {
                    waiting.stop();
                    switch (ruling.kind()) {
                        case ALLOW -> forward(line, request);
                        case DENY -> refuse(request, ruling.reason());
                        case UNDECIDED -> refuse(request, ruling.reason() + " The call was refused and has not run.");
                    }
                },
                () -> {
                    waiting.stop();
                    if (progress.containsKey(key)) {
                        refuse(
                                request,
                                "The connection to the server ended before the user answered. The call has not run.");
                    }
                });
    }

    private void forward(Line line, JsonNode request) {
        roundTrips.sent(request);
        server.send(line);
    }

    /** A cancelled request gets no response. */
    private boolean cancel(JsonNode id) {
        if (!Rpc.isId(id)) {
            return false;
        }
        String key = Rpc.key(id);
        progress.remove(key);
        roundTrips.cancelled(id);
        return console.withdraw(key);
    }

    private JsonNode question(JsonNode params) {
        String tool = Json.text(params, "name");
        String asker = params.path("_meta").path(CLIENT).path("name").stringValue(clientName);
        ObjectNode question = about().put("cwd", settings.cwd().toString())
                .put("title", "MCP server " + settings.server() + (asker.isBlank() ? "" : ", for " + asker))
                .put("shared", true)
                .put("noResume", true);
        Duration timeout = settings.timeout();
        if (timeout == null) {
            question.put("mayGiveUp", true);
        } else {
            question.put("timeoutSeconds", timeout.toSeconds());
        }
        ObjectNode call = question.putObject("call")
                .put("server", settings.server())
                .put("name", tool)
                .set("input", params.hasNonNull("arguments") ? params.path("arguments") : Json.object());
        Hints hints = catalog.of(tool);
        if (hints != null) {
            call.set("annotations", hints.toJson());
        }
        // A grant's key leaves out any further parameters, so no grant can have been made for them.
        ObjectNode others = Json.object().setAll((ObjectNode) params).remove(USUAL_PARAMS);
        if (!others.isEmpty()) {
            question.put("onceOnly", true).putArray("cautions").add("Also sent: " + Json.compact(others));
        }
        return question;
    }

    private ObjectNode about() {
        return Json.object().put("agent", "mcp").put("conversation", conversation);
    }

    /** In the shape that the client expects for this request. */
    private void refuse(JsonNode request, String reason) {
        JsonNode id = request.path("id");
        progress.remove(Rpc.key(id));
        ObjectNode result = Json.object();
        if (request.at("/params/_meta").has(REVISION)) {
            result.put("resultType", "complete");
        } else if (request.path("params").hasNonNull("task")) {
            // Only a task would do as a result, and clients drop the reason of one that failed.
            client.send(Rpc.error(request, USER_REJECTED, reason));
            return;
        }
        result.putArray("content").addObject().put("type", "text").put("text", reason);
        client.send(Rpc.result(id, result.put("isError", true)));
    }
}

package countersign.server.routes;

import static java.util.concurrent.CompletableFuture.completedFuture;

import countersign.agent.HookAgent;
import countersign.agent.known.Agents;
import countersign.gate.Conversations;
import countersign.gate.Gate;
import countersign.gate.board.AgentProcess;
import countersign.project.config.ConfigFile;
import countersign.server.Version;
import countersign.text.BadInput;
import countersign.text.Json;
import countersign.text.Visible;
import io.netty.handler.codec.http.QueryStringDecoder;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The socket's routes. None of them answers a call: only the window does. */
public final class Routes {
    private static final String HOOKS = "/v1/hooks/";

    private final Gate gate;
    private final Conversations conversations;
    private final ConfigFile config;
    private final Runnable raise;

    public Routes(Gate gate, Conversations conversations, ConfigFile config, Runnable raise) {
        this.gate = gate;
        this.conversations = conversations;
        this.config = config;
        this.raise = raise;
    }

    public Route find(String method, String uri) {
        var target = new QueryStringDecoder(uri);
        String path = target.rawPath();
        if (path.equals("/v1/health")) {
            return only(
                    "GET", method, _ -> completedFuture(Reply.ok(Json.object().put("version", Version.CURRENT))));
        }
        if (path.equals("/v1/raise")) {
            return only("POST", method, _ -> {
                raise.run();
                return completedFuture(Reply.ok(Json.object()));
            });
        }
        if (path.equals("/v1/calls")) {
            return only("POST", method, new CallsRoute(gate, conversations));
        }
        if (path.equals("/v1/events")) {
            return only("POST", method, new EventsRoute(conversations));
        }
        if (path.equals("/v1/namzu")) {
            // Read with the body, so that a bad escape is an error and not a call without a folder.
            return only("POST", method, body -> new NamzuRoute(gate, parameter(target, "cwd")).answer(body));
        }
        return hookAgent(path)
                .map(found -> only(
                        "POST",
                        method,
                        new HookRoute(gate, conversations, config, found, event(target), () -> sender(target))))
                .orElseGet(() -> failing(404, "there is no route " + Visible.line(path, 200)));
    }

    /** A hook that waits for the reply to its news may name itself and its parent. */
    private static Optional<AgentProcess> sender(QueryStringDecoder target) {
        try {
            String pid = parameter(target, "pid");
            String parent = parameter(target, "ppid");
            return pid == null || parent == null
                    ? Optional.empty()
                    : AgentProcess.behind(Long.parseLong(pid), Long.parseLong(parent));
        } catch (BadInput | NumberFormatException unusable) {
            return Optional.empty();
        }
    }

    public static Optional<HookAgent> hookAgent(String path) {
        return path.startsWith(HOOKS) ? Agents.find(path.substring(HOOKS.length())) : Optional.empty();
    }

    private static @Nullable String event(QueryStringDecoder target) {
        try {
            return parameter(target, "event");
        } catch (BadInput badEscape) {
            return null;
        }
    }

    private static @Nullable String parameter(QueryStringDecoder target, String name) {
        try {
            List<String> values = target.parameters().get(name);
            return values == null ? null : values.getFirst();
        } catch (IllegalArgumentException e) {
            throw new BadInput("the query has a bad escape", e);
        }
    }

    private static Route only(String expected, String method, Route route) {
        return method.equals(expected)
                ? route
                : failing(405, "this route takes " + expected + ", not " + Visible.line(method, 20));
    }

    private static Route failing(int status, String cause) {
        return _ -> completedFuture(Reply.error(status, cause));
    }
}

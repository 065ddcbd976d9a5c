package countersign.server.routes;

import countersign.agent.HookAgent;
import countersign.agent.HookEvent;
import countersign.agent.HookRefusal;
import countersign.gate.Conversations;
import countersign.gate.Gate;
import countersign.gate.Request;
import countersign.gate.board.AgentProcess;
import countersign.project.config.ConfigFile;
import countersign.text.Json;
import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** {@code POST /v1/hooks/AGENT}. A refusal has status 200, because an agent takes any other as "no opinion". */
final class HookRoute implements Route {
    private final Gate gate;
    private final Conversations conversations;
    private final ConfigFile config;
    private final HookAgent agent;
    private final @Nullable String announced;
    private final Supplier<Optional<AgentProcess>> sender;

    /** {@code announced} is the event's name, where the hook gave it beside the payload. */
    HookRoute(
            Gate gate,
            Conversations conversations,
            ConfigFile config,
            HookAgent agent,
            @Nullable String announced,
            Supplier<Optional<AgentProcess>> sender) {
        this.sender = sender;
        this.gate = gate;
        this.conversations = conversations;
        this.config = config;
        this.agent = agent;
        this.announced = announced;
    }

    @Override
    public CompletableFuture<Reply> answer(ByteBuffer body) {
        JsonNode payload = Json.parseUtf8(body);
        return switch (agent.read(payload)) {
            case HookEvent.Call call ->
                Reply.when(gate.submit(limited(call.request())), outcome -> call.reply(agent, outcome));
            case HookEvent.News news -> {
                news.tell(conversations);
                sender.get()
                        .ifPresent(process ->
                                agent.conversationIn(payload).ifPresent(id -> conversations.runsIn(id, process)));
                yield CompletableFuture.completedFuture(Reply.ok(Json.object()));
            }
        };
    }

    @Override
    public Refuser refuser(ByteBuffer body) {
        HookRefusal refusal = HookRefusal.of(agent, announced, body);
        return (_, cause) -> Reply.ok(refusal.because(cause));
    }

    private Request limited(Request request) {
        return config.get().hooks().expiry().map(request::within).orElse(request);
    }
}

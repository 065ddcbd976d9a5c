package countersign.server;

import countersign.agent.HookAgent;
import countersign.agent.HookEvent;
import countersign.agent.HookRefusal;
import countersign.gate.Console;
import countersign.gate.Request;
import countersign.text.Json;
import java.nio.ByteBuffer;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** {@code POST /v1/hooks/AGENT}. A refusal has status 200, because an agent takes any other as "no opinion". */
final class HookRoute implements Route {
    private final Console console;
    private final HookAgent agent;
    private final @Nullable String announced;

    /** {@code announced} is the event's name, where the hook gave it beside the payload. */
    HookRoute(Console console, HookAgent agent, @Nullable String announced) {
        this.console = console;
        this.agent = agent;
        this.announced = announced;
    }

    @Override
    public CompletableFuture<Reply> answer(ByteBuffer body) {
        return switch (agent.read(Json.parseUtf8(body))) {
            case HookEvent.Call(Request request) ->
                Reply.when(console.gate().submit(limited(request)), outcome -> agent.reply(request.stage(), outcome));
            case HookEvent.News news -> {
                news.tell(console.conversations());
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
        return console.rules().config().hooks().expiry().map(request::within).orElse(request);
    }
}

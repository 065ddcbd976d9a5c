package countersign.server.routes;

import static java.nio.charset.StandardCharsets.UTF_8;

import countersign.text.Json;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;

/** A status and a JSON body, encoded by whoever made it, so that the event loop only has to send it. */
public final class Reply {
    private final int status;
    private final byte[] body;

    private Reply(int status, JsonNode json) {
        this.status = status;
        this.body = (Json.compact(json) + "\n").getBytes(UTF_8);
    }

    public static Reply ok(JsonNode json) {
        return new Reply(200, json);
    }

    public static Reply error(int status, String cause) {
        return new Reply(status, Json.object().put("error", cause));
    }

    /** The reply to a call that may be waiting. Unlike a plain {@code thenApply}, cancelling it withdraws the call. */
    static <T> CompletableFuture<Reply> when(CompletableFuture<T> decided, Function<T, JsonNode> wording) {
        CompletableFuture<Reply> reply = decided.thenApply(outcome -> ok(wording.apply(outcome)));
        var _ = reply.whenComplete((_, _) -> decided.cancel(false));
        return reply;
    }

    public int status() {
        return status;
    }

    public byte[] body() {
        return body;
    }
}

package countersign.server;

import static java.util.Objects.requireNonNull;

import countersign.gate.WaitingCalls;
import countersign.server.routes.Reply;
import countersign.server.routes.Route;
import countersign.text.BadInput;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaderValues;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/** One request and its reply. Whatever goes wrong between the two, the reply is the route's refusal. */
final class Exchange {
    private record Refusal(int status, String cause) {}

    private final HttpVersion version;
    private final boolean wantsBody;
    private final boolean last;
    private final Route route;
    private final Body body;
    private final MemoryBudget memory;
    private final CompletableFuture<Refusal> withdrawal = new CompletableFuture<>();
    private final CompletableFuture<Reply> given = new CompletableFuture<>();
    private final CompletableFuture<Reply> reply;

    Exchange(HttpRequest head, Route route, Body body, MemoryBudget memory) {
        this.version = head.protocolVersion();
        this.wantsBody = !head.method().equals(HttpMethod.HEAD);
        this.last = !HttpUtil.isKeepAlive(head);
        this.route = route;
        this.body = body;
        this.memory = memory;
        this.reply = given.whenComplete((ready, _) -> memory.take(ready.body().length));
    }

    Body body() {
        return body;
    }

    CompletableFuture<?> reply() {
        return reply;
    }

    /** Hands the whole request to its route. Not for the event loop. */
    void start() {
        Route.Refuser refuser = route.refuser(body.read());
        try {
            // A caller that has left is still heard: an agent does not always wait to say that it is ending.
            CompletableFuture<Reply> answer = route.answer(body.read());
            var _ = answer.whenComplete(
                    (answered, failure) -> given.complete(failure == null ? answered : refusal(refuser, failure)));
            var _ = withdrawal.thenRun(() -> answer.cancel(false));
        } catch (RuntimeException | Error e) {
            given.complete(refusal(refuser, e));
        } finally {
            body.drop();
        }
    }

    /** Instead of starting it. */
    void refuse(int status, String cause) {
        given.complete(route.refuser(body.read()).refuse(status, cause));
        body.drop();
    }

    /** Refuses the call if it waits for the person, now or once it is started. Any other reply stands. */
    void forbidWaiting(int status, String cause) {
        withdrawal.complete(new Refusal(status, cause));
    }

    /** The reply has been sent, or never will be. To be called once. */
    void finish() {
        var _ = reply.thenAccept(sent -> memory.giveBack(sent.body().length));
    }

    boolean isLast() {
        return last;
    }

    FullHttpResponse response() {
        Reply ready = reply.join();
        var response = new DefaultFullHttpResponse(
                HttpVersion.HTTP_1_1,
                HttpResponseStatus.valueOf(ready.status()),
                wantsBody ? Unpooled.wrappedBuffer(ready.body()) : Unpooled.EMPTY_BUFFER);
        response.headers()
                .set(HttpHeaderNames.CONTENT_TYPE, HttpHeaderValues.APPLICATION_JSON)
                .setInt(HttpHeaderNames.CONTENT_LENGTH, ready.body().length);
        HttpUtil.setKeepAlive(response.headers(), version, !last);
        return response;
    }

    private Reply refusal(Route.Refuser refuser, Throwable failure) {
        return switch (failure) {
            case CompletionException wrapped
            when wrapped.getCause() != null -> refusal(refuser, requireNonNull(wrapped.getCause()));
            case CancellationException _
            when withdrawal.isDone() ->
                refuser.refuse(withdrawal.join().status(), withdrawal.join().cause());
            case BadInput bad -> refuser.refuse(400, bad.getMessage());
            case WaitingCalls.Full full -> refuser.refuse(429, String.valueOf(full.getMessage()));
            default -> refuser.refuse(500, "the console failed: " + failure);
        };
    }
}

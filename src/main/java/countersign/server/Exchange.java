package countersign.server;

import countersign.gate.WaitingCalls;
import countersign.text.BadInput;
import io.netty.buffer.ByteBuf;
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
import java.nio.ByteBuffer;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.function.Function;

/** One request and its reply. Whatever goes wrong between the two, the reply is the route's refusal. */
final class Exchange {
    private final HttpRequest head;
    private final Route route;
    private final Semaphore room;
    private final CompletableFuture<Reply> reply = new CompletableFuture<>();
    private ByteBuf body = Unpooled.wrappedBuffer(new byte[0]);

    /** {@code room} is a permit for each byte of body that the server will still hold. */
    Exchange(HttpRequest head, Route route, Semaphore room) {
        this.head = head;
        this.route = route;
        this.room = room;
    }

    /** Cancelling it withdraws the call. */
    CompletableFuture<Reply> reply() {
        return reply;
    }

    int size() {
        return body.readableBytes();
    }

    /** False if there is no room. */
    boolean append(ByteBuf part) {
        int needed = size() + part.readableBytes();
        if (!room.tryAcquire(part.readableBytes())) {
            return false;
        }
        if (needed > body.capacity()) {
            // A plain array, which needs no release, and doubled, so that copying stays linear.
            body = Unpooled.wrappedBuffer(new byte[Math.max(needed, 2 * size())])
                    .clear()
                    .writeBytes(body);
        }
        body.writeBytes(part);
        return true;
    }

    /** Hands the whole request to its route. Not for the event loop. */
    void start() {
        Function<Throwable, Reply> refusal = refusal();
        try {
            // A caller that has left is still heard: an agent does not always wait to say that it is ending.
            CompletableFuture<Reply> answer = route.answer(bytes());
            var _ = answer.whenComplete(
                    (given, failure) -> reply.complete(failure == null ? given : refusal.apply(failure)));
            var _ = reply.whenComplete((_, _) -> answer.cancel(false));
        } catch (RuntimeException | Error e) {
            reply.complete(refusal.apply(e));
        } finally {
            dropBody();
        }
    }

    void refuse(int status, String cause) {
        reply.complete(route.refuser(bytes()).refuse(status, cause));
        dropBody();
    }

    void dropBody() {
        room.release(size());
        body = Unpooled.EMPTY_BUFFER;
    }

    boolean isLast() {
        return !HttpUtil.isKeepAlive(head);
    }

    FullHttpResponse response() {
        Reply given = reply.join();
        var response = new DefaultFullHttpResponse(
                HttpVersion.HTTP_1_1,
                HttpResponseStatus.valueOf(given.status()),
                head.method().equals(HttpMethod.HEAD) ? Unpooled.EMPTY_BUFFER : Unpooled.wrappedBuffer(given.body()));
        response.headers()
                .set(HttpHeaderNames.CONTENT_TYPE, HttpHeaderValues.APPLICATION_JSON)
                .setInt(HttpHeaderNames.CONTENT_LENGTH, given.body().length);
        HttpUtil.setKeepAlive(response.headers(), head.protocolVersion(), !isLast());
        return response;
    }

    private Function<Throwable, Reply> refusal() {
        Route.Refuser refuser = route.refuser(bytes());
        return failure -> switch (failure) {
            case BadInput bad -> refuser.refuse(400, bad.getMessage());
            case WaitingCalls.Full full -> refuser.refuse(429, String.valueOf(full.getMessage()));
            default -> refuser.refuse(500, "the console failed: " + failure);
        };
    }

    private ByteBuffer bytes() {
        return body.nioBuffer();
    }
}

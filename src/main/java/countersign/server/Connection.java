package countersign.server;

import countersign.gate.WaitingCalls;
import countersign.server.routes.Route;
import countersign.text.Words;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.socket.ChannelInputShutdownEvent;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.LastHttpContent;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * One client. Its requests are started in order and answered in order. It is read even while a call waits, because
 * that is how its going away is seen. Every method runs on the event loop.
 */
final class Connection extends SimpleChannelInboundHandler<HttpObject> {
    private static final int MAX_UNANSWERED = 2 * WaitingCalls.MAX_CALLS;

    /** A body of this size is taken whatever the others hold, unless its sender is already owed a reply. */
    private static final int ASSURED_BODY = 16 << 10;

    enum Signal {
        /** Send the replies that are owed, then close. */
        FINISH
    }

    /** What all connections share. {@code patience} is how long a client may take over each of its moves. */
    record Shared(
            Route.Finder routes, Workers workers, MemoryBudget memory, ConnectionLimit limit, Duration patience) {}

    private final Shared shared;
    private final Deque<Exchange> unanswered = new ArrayDeque<>();
    private CompletableFuture<?> lastStarted = CompletableFuture.completedFuture(true);
    private @Nullable Exchange arriving;
    private @Nullable Future<?> deadline;
    private boolean finishing;

    Connection(Shared shared) {
        this.shared = shared;
    }

    @Override
    public void channelActive(ChannelHandlerContext context) {
        resetDeadline(context);
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, HttpObject part) {
        if (finishing) {
            return;
        }
        if (part instanceof HttpRequest head) {
            begin(context, head);
        }
        if (part.decoderResult().isFailure()) {
            String cause = part.decoderResult().cause().getMessage();
            finish(context, 400, "the request is not valid HTTP: " + cause);
        } else if (part instanceof HttpContent content && arriving != null) {
            // Once a request is refused the rest of it is dropped, so that its sender can finish and read the reply.
            if (arriving.body().size() + content.content().readableBytes() > SocketServer.MAX_BODY) {
                refuse(context, 413, SocketServer.TOO_LARGE);
            } else if (!arriving.body().append(content.content().nioBuffer())) {
                refuse(context, 429, "too many large requests and replies are under way for the console's memory");
            } else if (content instanceof LastHttpContent) {
                start(context, arriving);
            }
        }
    }

    @Override
    public void channelWritabilityChanged(ChannelHandlerContext context) {
        context.channel().config().setAutoRead(context.channel().isWritable());
        resetDeadline(context);
    }

    @Override
    public void userEventTriggered(ChannelHandlerContext context, Object event) {
        if (event == Signal.FINISH) {
            finishing = true;
            flush(context);
        } else if (event == ChannelInputShutdownEvent.INSTANCE) {
            // Through ssh, a caller that died looks just like one that only stopped writing, and must get no grant.
            withdrawAll();
            finish(context, 400, "the connection was closed before the end of the request");
        }
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        if (arriving != null) {
            arriving.body().drop();
        }
        withdrawAll();
        unanswered.forEach(Exchange::finish);
        unanswered.clear();
        resetDeadline(context);
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        hangUp(context);
    }

    private void begin(ChannelHandlerContext context, HttpRequest head) {
        boolean readable = head.decoderResult().isSuccess();
        long length = readable ? HttpUtil.getContentLength(head, (long) SocketServer.MAX_BODY) : 0;
        var body = new Body(shared.memory(), unanswered.isEmpty() ? ASSURED_BODY : 0, (int)
                Math.min(length, SocketServer.MAX_BODY));
        arriving = new Exchange(head, shared.routes().find(head.method().name(), head.uri()), body, shared.memory());
        resetDeadline(context);
        boolean holdsBodyBack = readable && HttpUtil.is100ContinueExpected(head);
        if (unanswered.size() >= MAX_UNANSWERED) {
            hangUp(context);
        } else if (length > SocketServer.MAX_BODY) {
            finishing = holdsBodyBack;
            refuse(context, 413, SocketServer.TOO_LARGE);
        } else if (holdsBodyBack && unanswered.isEmpty()) {
            var _ = context.writeAndFlush(
                    new DefaultFullHttpResponse(HttpVersion.HTTP_1_1, HttpResponseStatus.CONTINUE));
        }
    }

    private void start(ChannelHandlerContext context, Exchange complete) {
        if (unanswered.isEmpty() && shared.limit().isNearlyFull()) {
            complete.forbidWaiting(
                    429, "as many connections as the console can hold are already waiting for an answer");
        }
        lastStarted = lastStarted.whenCompleteAsync(
                (_, _) -> complete.start(),
                shared.workers().forBody(complete.body().size()));
        owe(context, complete);
    }

    private void withdrawAll() {
        unanswered.forEach(exchange -> exchange.forbidWaiting(
                400,
                "the call needs the user's answer, and was withdrawn because the connection was closed for"
                        + " writing; keep it open in both directions while you wait"));
    }

    /** Refuses the request that is arriving, if there is one, and takes no more. */
    private void finish(ChannelHandlerContext context, int status, String cause) {
        finishing = true;
        refuse(context, status, cause);
        flush(context);
    }

    private void refuse(ChannelHandlerContext context, int status, String cause) {
        if (arriving != null) {
            arriving.refuse(status, cause);
            owe(context, arriving);
        }
    }

    private void owe(ChannelHandlerContext context, Exchange exchange) {
        arriving = null;
        unanswered.add(exchange);
        resetDeadline(context);
        var _ = exchange.reply().thenRunAsync(() -> flush(context), context.executor());
    }

    private void flush(ChannelHandlerContext context) {
        while (!unanswered.isEmpty() && unanswered.getFirst().reply().isDone()) {
            Exchange answered = unanswered.removeFirst();
            var _ = context.write(answered.response()).addListener(_ -> answered.finish());
            finishing |= answered.isLast();
        }
        if (finishing && unanswered.isEmpty()) {
            var _ = context.writeAndFlush(Unpooled.EMPTY_BUFFER).addListener(ChannelFutureListener.CLOSE);
        } else {
            context.flush();
        }
        resetDeadline(context);
    }

    private static void hangUp(ChannelHandlerContext context) {
        var _ = context.close();
    }

    private void giveUp(ChannelHandlerContext context) {
        if (unanswered.isEmpty()) {
            finish(
                    context,
                    408,
                    "the request was not finished within "
                            + Words.count(shared.patience().toSeconds(), "second"));
        }
        hangUp(context);
    }

    /** The clock runs only while it is the client's move: to begin a request, to finish one, or to read. */
    private void resetDeadline(ChannelHandlerContext context) {
        if (deadline != null) {
            deadline.cancel(false);
        }
        Channel channel = context.channel();
        if (!channel.isActive()) {
            shared.limit().remove(channel);
            return;
        }
        boolean clientsMove = unanswered.isEmpty() || arriving != null || !channel.isWritable();
        deadline = clientsMove
                ? context.executor()
                        .schedule(() -> giveUp(context), shared.patience().toMillis(), TimeUnit.MILLISECONDS)
                : null;
        shared.limit().place(channel, clientsMove);
    }
}

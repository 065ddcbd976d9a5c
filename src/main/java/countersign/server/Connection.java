package countersign.server;

import countersign.gate.WaitingCalls;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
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
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * One client. Its requests are started in order and answered in order. It is read even while a call waits, because
 * that is how its going away is seen. Every method runs on the event loop.
 */
final class Connection extends SimpleChannelInboundHandler<HttpObject> {
    private static final int MAX_UNANSWERED = 2 * WaitingCalls.MAX_CALLS;

    enum Signal {
        /** Send the replies that are owed, then close. */
        FINISH
    }

    private final Routes routes;
    private final Executor workers;
    private final Semaphore room;
    private final Duration patience;
    private final Deque<Exchange> unanswered = new ArrayDeque<>();
    private CompletableFuture<?> lastStarted = CompletableFuture.completedFuture(true);
    private @Nullable Exchange arriving;
    private @Nullable Future<?> deadline;
    private boolean finishing;

    Connection(Routes routes, Executor workers, Semaphore room, Duration patience) {
        this.routes = routes;
        this.workers = workers;
        this.room = room;
        this.patience = patience;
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
            finishing = true;
            refuse(
                    context,
                    400,
                    "the request is not valid HTTP: "
                            + part.decoderResult().cause().getMessage());
            flush(context);
        } else if (part instanceof HttpContent content && arriving != null) {
            // Once a request is refused the rest of it is dropped, so that its sender can finish and read the reply.
            if (arriving.size() + content.content().readableBytes() > SocketServer.MAX_BODY) {
                refuse(context, 413, SocketServer.TOO_LARGE);
            } else if (!arriving.append(content.content())) {
                refuse(context, 429, "too many large requests are arriving at once");
            } else if (content instanceof LastHttpContent) {
                Exchange complete = arriving;
                lastStarted = lastStarted.whenCompleteAsync((_, _) -> complete.start(), workers);
                owe(context, complete);
            }
        }
    }

    @Override
    public void channelWritabilityChanged(ChannelHandlerContext context) {
        context.channel().config().setAutoRead(context.channel().isWritable());
    }

    @Override
    public void userEventTriggered(ChannelHandlerContext context, Object event) {
        if (event == Signal.FINISH) {
            finishing = true;
            flush(context);
        }
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        if (arriving != null) {
            arriving.dropBody();
        }
        List<Exchange> abandoned = List.copyOf(unanswered);
        unanswered.clear();
        abandoned.forEach(exchange -> exchange.reply().cancel(false));
        resetDeadline(context);
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        hangUp(context);
    }

    private void begin(ChannelHandlerContext context, HttpRequest head) {
        arriving = new Exchange(head, routes.find(head.method().name(), head.uri()), room);
        resetDeadline(context);
        if (head.decoderResult().isFailure()) {
            return;
        }
        boolean holdsBodyBack = HttpUtil.is100ContinueExpected(head);
        if (unanswered.size() >= MAX_UNANSWERED) {
            hangUp(context);
        } else if (HttpUtil.getContentLength(head, 0L) > SocketServer.MAX_BODY) {
            finishing = holdsBodyBack;
            refuse(context, 413, SocketServer.TOO_LARGE);
        } else if (holdsBodyBack && unanswered.isEmpty()) {
            var _ = context.writeAndFlush(
                    new DefaultFullHttpResponse(HttpVersion.HTTP_1_1, HttpResponseStatus.CONTINUE));
        }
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
            var _ = context.write(answered.response());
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

    /** The clock runs only while it is the client's move. */
    private void resetDeadline(ChannelHandlerContext context) {
        if (deadline != null) {
            deadline.cancel(false);
        }
        deadline = unanswered.isEmpty() && context.channel().isActive()
                ? context.executor().schedule(() -> hangUp(context), patience.toMillis(), TimeUnit.MILLISECONDS)
                : null;
    }
}

package countersign.server;

import io.netty.channel.AdaptiveRecvByteBufAllocator;
import io.netty.channel.Channel;
import io.netty.channel.RecvByteBufAllocator;
import io.netty.channel.socket.ChannelInputShutdownEvent;

/**
 * Keeps a connection open for replies after its client has stopped writing, as {@code socat} and {@code nc -N} do. Netty
 * has an option for this, but ignores it on a domain socket; so the end of input is kept from it, and told as an event.
 */
final class HalfClosure extends RecvByteBufAllocator.DelegatingHandle {
    private static final RecvByteBufAllocator USUAL = new AdaptiveRecvByteBufAllocator();

    private final Channel channel;

    private HalfClosure(Channel channel) {
        super(USUAL.newHandle());
        this.channel = channel;
    }

    @SuppressWarnings("deprecation") // The type that newHandle must return.
    static void allow(Channel channel) {
        channel.config().setRecvByteBufAllocator(() -> new HalfClosure(channel));
    }

    @Override
    public void lastBytesRead(int bytes) {
        super.lastBytesRead(Math.max(0, bytes));
        if (bytes < 0) {
            channel.config().setAutoRead(false);
            channel.eventLoop()
                    .execute(() -> channel.pipeline().fireUserEventTriggered(ChannelInputShutdownEvent.INSTANCE));
        }
    }
}

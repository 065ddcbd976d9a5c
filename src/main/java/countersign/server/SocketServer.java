package countersign.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import countersign.gate.Console;
import countersign.project.file.FileStamp;
import countersign.server.routes.Route;
import countersign.server.routes.Routes;
import countersign.text.BadInput;
import countersign.text.Json;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.group.ChannelGroup;
import io.netty.channel.group.DefaultChannelGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioServerDomainSocketChannel;
import io.netty.handler.codec.http.HttpRequestDecoder;
import io.netty.handler.codec.http.HttpResponseEncoder;
import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import tools.jackson.databind.JsonNode;

/** Serves routes on a Unix socket. One thread moves bytes, a few parse and decide, and none waits for a person. */
public final class SocketServer implements AutoCloseable {
    public static final int MAX_BODY = 16 << 20;
    static final String TOO_LARGE = "the request is larger than " + (MAX_BODY >> 20) + " MiB";

    private static final Duration PATIENCE = Duration.ofSeconds(60);
    private static final long FAREWELL_SECONDS = 3;

    private final Path socket;
    private final Runnable release;
    private final EventLoopGroup loop = new MultiThreadIoEventLoopGroup(
            1, Thread.ofPlatform().name("socket").daemon().factory(), NioIoHandler.newFactory());
    private final Workers workers = new Workers();
    private final ChannelGroup listeners = new DefaultChannelGroup(loop.next());
    private final ChannelGroup connections = new DefaultChannelGroup(loop.next());

    private final Connection.Shared shared;
    private FileStamp socketFile = FileStamp.MISSING;

    private SocketServer(Path socket, Runnable release, Route.Finder routes, Duration patience) {
        this.shared = new Connection.Shared(routes, workers, new MemoryBudget(), new ConnectionLimit(), patience);
        this.socket = socket;
        this.release = release;
    }

    /** Reads a request that came another way under the socket's limits. Throws {@link BadInput}. */
    public static JsonNode parse(ByteBuffer request) {
        if (request.remaining() > MAX_BODY) {
            throw new BadInput(TOO_LARGE);
        }
        return Json.parseUtf8(request);
    }

    /** Replaces a socket that a crash left behind, so the caller must hold the {@link HomeLock}. */
    public static SocketServer start(Console console) throws IOException {
        return start(console, PATIENCE);
    }

    /** {@code patience} is how long a client may take to begin a request, to finish it, or to read a reply. */
    static SocketServer start(Console console, Duration patience) throws IOException {
        var routes = new Routes(console.gate(), console.conversations(), console.config(), console::raise);
        console.home().create();
        return listening(new SocketServer(console.home().socket(), console::release, routes::find, patience));
    }

    /** For routes at which no call waits. */
    static SocketServer start(Path socket, Route.Finder routes) throws IOException {
        return listening(new SocketServer(socket, () -> {}, routes, PATIENCE));
    }

    private static SocketServer listening(SocketServer server) throws IOException {
        try {
            server.listen();
            return server;
        } catch (IOException e) {
            server.stopThreads();
            throw e;
        }
    }

    /** Releases the waiting calls without allowing them, lets those replies out and removes the socket. */
    @Override
    public synchronized void close() throws IOException {
        if (workers.isClosed()) {
            return;
        }
        listeners.close().awaitUninterruptibly();
        release.run();
        connections.forEach(connection -> connection.pipeline().fireUserEventTriggered(Connection.Signal.FINISH));
        connections.newCloseFuture().awaitUninterruptibly(FAREWELL_SECONDS, TimeUnit.SECONDS);
        stopThreads();
        if (hasItsFile()) {
            Files.deleteIfExists(socket);
        }
    }

    synchronized boolean hasItsFile() {
        return FileStamp.of(socket).isSameFile(socketFile);
    }

    /** Listens again if the socket's file was removed. The caller must hold the {@link HomeLock}. */
    synchronized void renew() throws IOException {
        if (!workers.isClosed() && !hasItsFile()) {
            listeners.close().awaitUninterruptibly();
            listen();
        }
    }

    private synchronized void listen() throws IOException {

        Files.deleteIfExists(socket);

        ChannelFuture bound = new ServerBootstrap()
                .group(loop)
                .channel(NioServerDomainSocketChannel.class)
                .childHandler(new ChannelInitializer<>() {
                    @Override
                    protected void initChannel(Channel channel) {
                        connections.add(channel);
                        HalfClosure.allow(channel);
                        channel.pipeline()
                                .addLast(new HttpRequestDecoder(), new HttpResponseEncoder(), new Connection(shared));
                    }
                })
                .bind(UnixDomainSocketAddress.of(socket))
                .awaitUninterruptibly();
        if (!bound.isSuccess()) {
            throw cannotListen(socket, bound.cause());
        }
        listeners.add(bound.channel());
        socketFile = FileStamp.of(socket);
        PosixFileAttributeView posix = Files.getFileAttributeView(socket, PosixFileAttributeView.class);
        if (posix != null) {
            posix.setPermissions(PosixFilePermissions.fromString("rw-------"));
        }
    }

    private void stopThreads() {
        loop.shutdownGracefully(0, FAREWELL_SECONDS, TimeUnit.SECONDS).awaitUninterruptibly();
        workers.close();
    }

    private static IOException cannotListen(Path socket, Throwable failure) {
        String cause = String.valueOf(failure.getMessage());
        if (cause.contains("too long")) {
            cause = "the path is too long for a socket (" + socket.toString().getBytes(UTF_8).length
                    + " bytes, and about 100 fit); set COUNTERSIGN_HOME to a shorter folder";
        }
        return new IOException("cannot listen on " + socket + ": " + cause, failure);
    }
}

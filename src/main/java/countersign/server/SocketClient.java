package countersign.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import countersign.text.Json;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import tools.jackson.databind.JsonNode;

/** A blocking connection to a console, for one thread at a time. Closing it, from any thread, withdraws its calls. */
public final class SocketClient implements AutoCloseable {
    private static final String LENGTH = "content-length:";

    public record Response(int status, String body) {
        public JsonNode json() {
            return Json.parse(body);
        }
    }

    private final SocketChannel channel;
    private final InputStream in;

    public SocketClient(Path socket) throws IOException {
        channel = SocketChannel.open(UnixDomainSocketAddress.of(socket));
        in = new BufferedInputStream(Channels.newInputStream(channel));
    }

    public static boolean isListening(Path socket) {
        try (var _ = new SocketClient(socket)) {
            return true;
        } catch (IOException _) {
            return false;
        }
    }

    public Response get(String path) throws IOException {
        send("GET", path, "");
        return receive();
    }

    public Response post(String path, String json) throws IOException {
        send("POST", path, json);
        return receive();
    }

    /** Sends a request without waiting for its reply. */
    public void send(String method, String path, String json) throws IOException {
        byte[] body = json.getBytes(UTF_8);
        String head = method + " " + path + " HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
                + "Content-Length: " + body.length + "\r\n\r\n";
        write(head.getBytes(UTF_8), body);
    }

    /** The next reply, however long it takes. */
    public Response receive() throws IOException {
        int status = Integer.parseInt(line().substring("HTTP/1.1 ".length(), "HTTP/1.1 200".length()));
        int length = 0;
        for (String header = line(); !header.isEmpty(); header = line()) {
            if (header.regionMatches(true, 0, LENGTH, 0, LENGTH.length())) {
                length = Integer.parseInt(header.substring(LENGTH.length()).strip());
            }
        }
        byte[] body = in.readNBytes(length);
        if (body.length < length) {
            throw closed();
        }
        return new Response(status, new String(body, UTF_8));
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }

    void write(byte[] head, byte[] body) throws IOException {
        ByteBuffer[] parts = {ByteBuffer.wrap(head), ByteBuffer.wrap(body)};
        while (parts[0].hasRemaining() || parts[1].hasRemaining()) {
            channel.write(parts);
        }
    }

    private String line() throws IOException {
        var line = new StringBuilder();
        for (int c = in.read(); c != '\n'; c = in.read()) {
            if (c < 0) {
                throw closed();
            }
            line.append((char) c);
        }
        return line.toString().strip();
    }

    private static EOFException closed() {
        return new EOFException("the console closed the connection");
    }
}

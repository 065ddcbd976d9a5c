package countersign.proxy;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import countersign.server.SocketServer;
import countersign.text.BadInput;
import countersign.text.Json;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** One line as it came, with its line ending. An overlong one can be passed on only until the next is read. */
public final class Line {
    private static final byte[] BYTE_ORDER_MARK = "\uFEFF".getBytes(UTF_8);

    private final byte[] bytes;
    private final @Nullable LineReader rest;

    Line(byte[] bytes, @Nullable LineReader rest) {
        this.bytes = bytes;
        this.rest = rest;
    }

    public static Line of(JsonNode message) {
        return new Line((Json.compact(message) + "\n").getBytes(UTF_8), null);
    }

    /** Throws {@link BadInput} unless every reader of JSON would agree on what the line says. */
    public JsonNode parse() {
        int ending = bytes.length > 0 && bytes[bytes.length - 1] == '\n' ? 1 : 0;
        return SocketServer.parse(ByteBuffer.wrap(bytes, 0, bytes.length - ending));
    }

    /** The line as JavaScript would read it, or a missing node. Good for taking notes, never for deciding. */
    public JsonNode parseLeniently() {
        if (rest != null) {
            return MissingNode.getInstance();
        }
        try {
            return Json.parseMessageLastKeyWins(new String(bytes, UTF_8));
        } catch (BadInput e) {
            return MissingNode.getInstance();
        }
    }

    /** As much as can be told of a line that will not be passed on, for the sake of an error under its id. */
    public JsonNode salvage() {
        JsonNode json = parseLeniently();
        InputStream head = new ByteArrayInputStream(bytes);
        return json.isMissingNode()
                ? Envelope.skim(rest == null ? head : new SequenceInputStream(head, rest.rest()))
                : json;
    }

    /** The {@linkplain Envelope#skim envelope} as far as it is in memory, which leaves the line fit to pass on. */
    public JsonNode skim() {
        return Envelope.skim(new ByteArrayInputStream(bytes));
    }

    /** True also if the line is too long to tell. */
    public boolean mayContain(String ascii) {
        return rest != null || new String(bytes, ISO_8859_1).contains(ascii);
    }

    public Line withoutByteOrderMark() {
        int mark = BYTE_ORDER_MARK.length;
        return rest == null && Arrays.equals(bytes, 0, Math.min(mark, bytes.length), BYTE_ORDER_MARK, 0, mark)
                ? new Line(Arrays.copyOfRange(bytes, mark, bytes.length), null)
                : this;
    }

    public boolean isBlank() {
        return rest == null && IntStream.range(0, bytes.length).allMatch(i -> " \t\r\n".indexOf(bytes[i]) >= 0);
    }

    /** Many readers also end a line at a carriage return, and would find messages inside this one. To JSON it is a space. */
    public Line unsplittable() {
        byte[] joined = bytes.clone();
        for (int i = 0; i < joined.length - 1; i++) {
            if (joined[i] == '\r' && joined[i + 1] != '\n') {
                joined[i] = ' ';
            }
        }
        return new Line(joined, rest);
    }

    /** Returns whether the line lacked its ending, which must then be written before the next. */
    boolean writeTo(OutputStream out) throws IOException {
        out.write(bytes);
        if (rest != null) {
            rest.rest().transferTo(out);
        }
        return rest == null && bytes[bytes.length - 1] != '\n';
    }
}

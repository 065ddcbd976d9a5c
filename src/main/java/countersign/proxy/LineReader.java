package countersign.proxy;

import countersign.server.SocketServer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** Splits a stream into lines without decoding it, and without holding more than the limit of any one. */
public final class LineReader {
    private final InputStream in;
    private final byte[] buffer = new byte[1 << 16];
    private int start;
    private int end;
    private boolean midLine;

    public LineReader(InputStream in) {
        this.in = in;
    }

    /** Null at the end of the stream. Whatever was not taken of an overlong line before it is skipped. */
    public @Nullable Line next() throws IOException {
        while (midLine) {
            takePiece(buffer.length);
        }
        var bytes = new ByteArrayOutputStream();
        do {
            int from = takePiece(buffer.length);
            bytes.write(buffer, from, start - from);
        } while (midLine && bytes.size() <= SocketServer.MAX_BODY);
        return bytes.size() == 0 ? null : new Line(bytes.toByteArray(), midLine ? this : null);
    }

    /** What is left of the current line. */
    InputStream rest() {
        return new InputStream() {
            @Override
            public int read() throws IOException {
                byte[] one = new byte[1];
                return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
            }

            @Override
            public int read(byte[] into, int offset, int length) throws IOException {
                int from = midLine ? takePiece(length) : start;
                System.arraycopy(buffer, from, into, offset, start - from);
                return from == start && !midLine ? -1 : start - from;
            }
        };
    }

    /** Moves on by at most {@code limit} bytes of one line, and returns where in the buffer they begin. */
    private int takePiece(int limit) throws IOException {
        if (start == end) {
            int count = in.read(buffer);
            start = 0;
            end = Math.max(0, count);
        }
        int from = start;
        midLine = end > 0;
        while (midLine && start < end && start - from < limit) {
            midLine = buffer[start++] != '\n';
        }
        return from;
    }
}

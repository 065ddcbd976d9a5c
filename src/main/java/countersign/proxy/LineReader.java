package countersign.proxy;

import countersign.server.SocketServer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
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
        copyRest(OutputStream.nullOutputStream());
        var bytes = new ByteArrayOutputStream();
        do {
            copyPiece(bytes);
        } while (midLine && bytes.size() <= SocketServer.MAX_BODY);
        return bytes.size() == 0 ? null : new Line(bytes.toByteArray(), midLine ? this : null);
    }

    void copyRest(OutputStream out) throws IOException {
        while (midLine) {
            copyPiece(out);
        }
    }

    private void copyPiece(OutputStream out) throws IOException {
        if (start == end) {
            start = 0;
            end = Math.max(0, in.read(buffer));
        }
        int from = start;
        midLine = end > 0;
        while (midLine && start < end) {
            midLine = buffer[start++] != '\n';
        }
        out.write(buffer, from, start - from);
    }
}

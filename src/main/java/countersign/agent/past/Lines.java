package countersign.agent.past;

import countersign.text.BadInput;
import countersign.text.Json;
import countersign.text.JsonShape;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import tools.jackson.databind.JsonNode;

/** Steps through the lines of a transcript without decoding them. */
public final class Lines {
    /** A result with a few images has several megabytes. */
    public static final int MAX_BYTES = 16 << 20;

    private static final int FIRST_BUFFER = 1 << 18;

    private final InputStream in;
    private byte[] buffer = new byte[FIRST_BUFFER];
    /** Where in the file the buffer begins. */
    private long base;

    private int filled;
    private int start;
    private int end;
    private long offset;
    private boolean tooLong;
    private boolean terminated;

    Lines(InputStream in) {
        this.in = in;
    }

    /** Those fields of the current line. Throws {@link BadInput} unless it is a JSON object. */
    public JsonNode pick(JsonShape shape) {
        JsonNode picked = Json.pick(buffer, start, end - start, shape);
        if (!picked.isObject()) {
            throw new BadInput("a record must be an object");
        }
        return picked;
    }

    boolean next() throws IOException {
        start = end;
        offset = base + start;
        tooLong = false;
        terminated = false;
        while (!terminated && (end < filled || fill())) {
            int lineFeed = lineFeed(buffer, end, filled);
            terminated = lineFeed < filled;
            end = terminated ? lineFeed + 1 : filled;
        }
        return endOffset() > offset;
    }

    long offset() {
        return offset;
    }

    long endOffset() {
        return base + end;
    }

    /** If so, it was passed over and cannot be picked from. */
    boolean isTooLong() {
        return tooLong;
    }

    /** False for a last line that its agent may still be writing. */
    boolean isTerminated() {
        return terminated;
    }

    boolean isBlank() {
        for (int i = start; i < end; i++) {
            if (buffer[i] != ' ' && buffer[i] != '\r' && buffer[i] != '\n' && buffer[i] != '\t') {
                return false;
            }
        }
        return true;
    }

    private static int lineFeed(byte[] bytes, int from, int to) {
        int at = from;
        while (at < to && bytes[at] != '\n') {
            at++;
        }
        return at;
    }

    private boolean fill() throws IOException {
        tooLong |= end - start >= MAX_BYTES;
        start = tooLong ? end : start;
        if (start > 0) {
            System.arraycopy(buffer, start, buffer, 0, end - start);
            base += start;
            end -= start;
            start = 0;
        } else if (end == buffer.length) {
            buffer = Arrays.copyOf(buffer, Math.min(4 * buffer.length, MAX_BYTES));
        }
        // A larger read would take as large a buffer outside the heap.
        filled = end + Math.max(0, in.read(buffer, end, Math.min(FIRST_BUFFER, buffer.length - end)));
        return filled > end;
    }
}

package countersign.cli;

import countersign.server.SocketServer;
import countersign.text.BadInput;
import countersign.text.Json;
import countersign.text.Words;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/** Answers each line of JSON on stdin with a line on stdout. A bad line gets an error in its place, and the rest go on. */
final class JsonLines {
    private static final ByteBuffer BYTE_ORDER_MARK =
            ByteBuffer.wrap(new byte[] {(byte) 0xef, (byte) 0xbb, (byte) 0xbf});

    private final Terminal terminal;
    private final UnaryOperator<JsonNode> answer;
    private final ByteArrayOutputStream line = new ByteArrayOutputStream();
    private long number;
    private long failures;

    private JsonLines(Terminal terminal, UnaryOperator<JsonNode> answer) {
        this.terminal = terminal;
        this.answer = answer;
    }

    /**
     * Returns the exit status.
     *
     * @param answer may throw {@link BadInput}
     */
    static int answerEach(Terminal terminal, UnaryOperator<JsonNode> answer) throws IOException {
        return new JsonLines(terminal, answer).run();
    }

    private int run() throws IOException {
        byte[] chunk = new byte[1 << 16];
        // checkError flushes before each read, so a program that waits for one answer before it asks again gets it.
        for (int count; !terminal.out().checkError() && (count = terminal.in().read(chunk)) >= 0; ) {
            int start = 0;
            for (int i = 0; i < count; i++) {
                if (chunk[i] == '\n') {
                    collect(chunk, start, i);
                    endLine();
                    start = i + 1;
                }
            }
            collect(chunk, start, count);
        }
        endLine();
        if (failures > 0) {
            terminal.complain(Words.count(failures, "line") + " could not be read");
        }
        return failures == 0 ? 0 : 1;
    }

    private void collect(byte[] chunk, int from, int to) {
        if (line.size() <= SocketServer.MAX_BODY) {
            line.write(chunk, from, to - from);
        }
    }

    private void endLine() {
        number++;
        ByteBuffer bytes = ByteBuffer.wrap(line.toByteArray());
        line.reset();
        try {
            if (bytes.remaining() > SocketServer.MAX_BODY) {
                throw new BadInput(SocketServer.TOO_LARGE);
            }
            if (skipBlanks(bytes).hasRemaining()) {
                print(answer.apply(Json.parseUtf8(bytes)));
            }
        } catch (BadInput e) {
            failures++;
            String cause = e.getMessage().replace(" at line 1, column", " at column");
            print(Json.object().put("error", "line " + number + ": " + cause));
        }
    }

    /** Moves past a byte order mark, and to the end of a line that holds only white space. */
    private static ByteBuffer skipBlanks(ByteBuffer bytes) {
        int mark = BYTE_ORDER_MARK.remaining();
        if (bytes.remaining() >= mark && bytes.slice(0, mark).equals(BYTE_ORDER_MARK)) {
            bytes.position(mark);
        }
        boolean blank =
                IntStream.range(bytes.position(), bytes.limit()).allMatch(i -> " \t\r".indexOf(bytes.get(i)) >= 0);
        return blank ? bytes.position(bytes.limit()) : bytes;
    }

    private void print(JsonNode reply) {
        terminal.out().append(Json.compact(reply)).append('\n');
    }
}

package countersign.cli;

import countersign.proxy.Line;
import countersign.proxy.LineReader;
import countersign.text.BadInput;
import countersign.text.Json;
import countersign.text.Words;
import java.io.FilterInputStream;
import java.io.IOException;
import java.util.function.UnaryOperator;
import tools.jackson.databind.JsonNode;

/** Answers each line of JSON on stdin with a line on stdout. A bad line gets an error in its place, and the rest go on. */
final class JsonLines {

    private final Terminal terminal;
    private final UnaryOperator<JsonNode> answer;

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
        var lines = new LineReader(new FilterInputStream(terminal.in()) {
            @Override
            public int read(byte[] into, int offset, int length) throws IOException {
                // checkError flushes, so a program that waits for one answer before it asks again gets it.
                return terminal.out().checkError() ? -1 : super.read(into, offset, length);
            }
        });
        for (Line line = lines.next(); line != null; line = lines.next()) {
            number++;
            take(line.withoutByteOrderMark());
        }
        if (failures > 0) {
            terminal.complain(Words.count(failures, "line") + " could not be read");
        }
        return failures == 0 ? 0 : 1;
    }

    private void take(Line line) {
        try {
            if (!line.isBlank()) {
                print(answer.apply(line.parse()));
            }
        } catch (BadInput e) {
            failures++;
            String cause = e.getMessage().replace(" at line 1, column", " at column");
            print(Json.object().put("error", "line " + number + ": " + cause));
        }
    }

    private void print(JsonNode reply) {
        terminal.out().append(Json.compact(reply)).append('\n');
    }
}

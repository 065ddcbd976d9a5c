package countersign.gate;

import countersign.call.Subject;
import countersign.call.ToolCall;
import countersign.text.Json;
import tools.jackson.databind.JsonNode;

/**
 * What counts against the limits while a call waits.
 *
 * @param size characters of its input and cautions
 * @param pieces the values in its input, and the words and operators of its command
 */
record Weight(long size, long pieces) {
    static final Weight NONE = new Weight(0, 0);

    static Weight of(Subject subject) {
        ToolCall call = subject.call();
        return new Weight(
                Json.compact(call.input()).length()
                        + call.cautions().stream().mapToLong(String::length).sum(),
                values(call.input()) + (subject.isShell() ? subject.script().tokens() : 0));
    }

    Weight plus(Weight other) {
        return new Weight(size + other.size, pieces + other.pieces);
    }

    Weight minus(Weight other) {
        return new Weight(size - other.size, pieces - other.pieces);
    }

    private static long values(JsonNode json) {
        return 1 + json.valueStream().mapToLong(Weight::values).sum();
    }
}

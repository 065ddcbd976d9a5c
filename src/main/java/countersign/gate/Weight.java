package countersign.gate;

import countersign.call.Subject;
import countersign.text.Footprint;
import countersign.text.Json;

/**
 * What a call takes up while it waits.
 *
 * @param size characters of input
 * @param memory bytes, estimated
 */
record Weight(long size, long memory) {
    static final Weight NONE = new Weight(0, 0);

    private static final int BYTES_PER_CALL = 1024;
    private static final int BYTES_PER_PIECE_OF_SHELL = 200;

    static Weight of(Subject subject) {
        String input = Json.compact(subject.call().input());
        long cautions =
                subject.call().cautions().stream().mapToLong(String::length).sum();
        long pieces = subject.isShell() ? subject.script().tokens() : 0;
        return new Weight(
                input.length(),
                BYTES_PER_CALL + Footprint.held(input) + 2 * cautions + BYTES_PER_PIECE_OF_SHELL * pieces);
    }

    Weight plus(Weight other) {
        return new Weight(size + other.size, memory + other.memory);
    }

    Weight minus(Weight other) {
        return new Weight(size - other.size, memory - other.memory);
    }
}

package countersign.gate.board;

import static java.nio.charset.StandardCharsets.UTF_8;

import countersign.call.Agent;
import countersign.call.TurnMark;
import countersign.text.BadInput;
import countersign.text.Json;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/**
 * The last that a transcript says of its turn. Some agents send no event when they are interrupted, and none arrives
 * while the console is closed.
 *
 * @param size of the file when it was read
 */
record TranscriptEnd(long size, TurnMark mark, Instant at) {
    static final TranscriptEnd UNREAD = new TranscriptEnd(-1, TurnMark.NONE, Instant.EPOCH);

    private static final int MAX_READ = 256 << 10;

    /** Costs one {@code stat} while the file is unchanged. It may be on another machine, or no file at all. */
    TranscriptEnd again(Path file, Agent agent) {
        try {
            BasicFileAttributes now = Files.readAttributes(file, BasicFileAttributes.class);
            return !now.isRegularFile() || now.size() == size ? this : read(file, now.size(), agent);
        } catch (IOException e) {
            return UNREAD;
        }
    }

    private static TranscriptEnd read(Path file, long size, Agent agent) throws IOException {
        try (SeekableByteChannel channel = Files.newByteChannel(file)) {
            byte[] tail = Channels.newInputStream(channel.position(Math.max(0, size - MAX_READ)))
                    .readNBytes(MAX_READ);
            return new String(tail, UTF_8)
                    .lines().toList().reversed().stream()
                            .flatMap(line -> parse(line, size, agent).stream())
                            .findFirst()
                            .orElse(new TranscriptEnd(size, TurnMark.NONE, Instant.EPOCH));
        }
    }

    private static Optional<TranscriptEnd> parse(String line, long size, Agent agent) {
        try {
            JsonNode json = Json.parse(line);
            TurnMark mark = agent.turnMark(json);
            return mark == TurnMark.NONE
                    ? Optional.empty()
                    : Optional.of(new TranscriptEnd(
                            size, mark, Instant.parse(json.path("timestamp").stringValue(""))));
        } catch (BadInput | DateTimeException cutOrForeign) {
            return Optional.empty();
        }
    }
}

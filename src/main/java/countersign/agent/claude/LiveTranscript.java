package countersign.agent.claude;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import countersign.agent.HookPayload;
import countersign.call.TurnMark;
import countersign.gate.OwnPrompt;
import countersign.history.recording.PastEnding;
import countersign.text.BadInput;
import countersign.text.Json;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/**
 * Claude Code writes a line to its transcript as it starts a call. Until the call is over, nothing else shows that the
 * person said yes in the terminal. It writes none for a subagent's call, and the file may be on another machine.
 */
final class LiveTranscript implements OwnPrompt {
    private static final int MAX_READ = 1 << 20;

    /** More than the start of the line takes, which may have been half written at the last look. */
    private static final int OVERLAP = 2048;

    /** An agent's text cannot pass for it, because a line break in JSON text is escaped. */
    private static final Pattern STARTED = Pattern.compile(
            "\n\\{[^{\n]{0,400}?\"type\":\"call-started\",[^{\n]{0,400}?\"toolUseId\":\"([^\"]{1,200})\"");

    private final String written;
    private long readTo;
    private boolean started;
    private boolean refused;

    private LiveTranscript(String written) {
        this.written = written;
    }

    static LiveTranscript of(HookPayload payload) {
        return new LiveTranscript(payload.json().path("transcript_path").stringValue(""));
    }

    /** Esc sends no event, but is written as if the person had said so. */
    static TurnMark turnMark(JsonNode line) {
        JsonNode message = line.path("message");
        if (line.path("isSidechain").booleanValue(false) || line.path("isMeta").booleanValue(false)) {
            return TurnMark.NONE;
        }
        return switch (line.path("type").stringValue("")) {
            case "user" ->
                message.at("/content/0/text").stringValue("").startsWith("[Request interrupted by user")
                        ? TurnMark.INTERRUPTED
                        : TurnMark.GOES_ON;
            case "assistant" ->
                message.path("stop_reason").stringValue("").equals("end_turn") ? TurnMark.FINISHED : TurnMark.GOES_ON;
            default -> TurnMark.NONE;
        };
    }

    @Override
    public synchronized boolean hasStarted(String callId) {
        look(callId);
        return started;
    }

    @Override
    public synchronized boolean wasRefused(String callId) {
        look(callId);
        return refused;
    }

    private void look(String callId) {
        String added = started ? "" : added();
        started |=
                STARTED.matcher(added).results().anyMatch(line -> line.group(1).equals(callId));
        refused |= added.lines()
                .filter(line -> line.contains("\"is_error\":true") && line.contains(callId))
                .anyMatch(line -> refuses(line, callId));
    }

    private static boolean refuses(String line, String callId) {
        try {
            JsonNode record = Json.parse(line);
            return record.at("/message/content")
                    .valueStream()
                    .anyMatch(block -> block.path("tool_use_id").stringValue("").equals(callId)
                            && ClaudeTranscripts.failure(record, block.path("content"))
                                    == PastEnding.REFUSED_BY_PERSON);
        } catch (BadInput cutOff) {
            return false;
        }
    }

    private String added() {
        try {
            Path file = Path.of(written);
            long size = file.isAbsolute() && Files.isRegularFile(file) ? Files.size(file) : readTo;
            if (size == readTo) {
                return "";
            }
            long from = Math.max(0, Math.max(Math.min(readTo, size) - OVERLAP, size - MAX_READ));
            try (SeekableByteChannel channel = Files.newByteChannel(file)) {
                byte[] bytes = Channels.newInputStream(channel.position(from)).readNBytes((int) (size - from));
                readTo = size;
                return new String(bytes, ISO_8859_1);
            }
        } catch (IOException | InvalidPathException e) {
            return "";
        }
    }
}

package countersign.rig;

import countersign.agent.claude.ClaudeCode;
import countersign.project.Home;
import countersign.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.util.Locale;
import java.util.UUID;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Lines as Claude Code writes them to a conversation's transcript, each a second after the one before. */
public final class ClaudeLines {
    private static final DateTimeFormatter TIME =
            new DateTimeFormatterBuilder().appendInstant(3).toFormatter(Locale.ROOT);

    private final String session;
    private final Path cwd;
    private Instant clock;

    public ClaudeLines(String session, Path cwd, Instant start) {
        this.session = session;
        this.cwd = cwd;
        this.clock = start;
    }

    /** Where the transcript belongs. Its folder is made. */
    public Path file(Home home) throws IOException {
        return Files.createDirectories(home.folderOf(ClaudeCode.SETTINGS).resolve("projects/-shop"))
                .resolve(session + ".jsonl");
    }

    public String prompt(String text) {
        return line(record("user", Json.object().put("role", "user").put("content", text)));
    }

    public String call(String id, String tool, JsonNode input) {
        return assistant(Json.object()
                .put("type", "tool_use")
                .put("id", id)
                .put("name", tool)
                .set("input", input));
    }

    public String bash(String id, String command) {
        return call(id, "Bash", Json.object().put("command", command));
    }

    /** A command and its result. */
    public String ran(String id, String command) {
        return bash(id, command) + result(id, "ok", false, Json.object());
    }

    public String assistant(JsonNode block) {
        ObjectNode message = Json.object()
                .put("model", "claude")
                .put("id", "msg_01" + UUID.randomUUID())
                .put("type", "message")
                .put("role", "assistant");
        message.putArray("content").add(block);
        message.put("stop_reason", "tool_use")
                .putNull("stop_sequence")
                .putObject("usage")
                .put("input_tokens", 3)
                .put("cache_creation_input_tokens", 1210)
                .put("cache_read_input_tokens", 48_211)
                .put("output_tokens", 180)
                .put("service_tier", "standard")
                .putObject("cache_creation")
                .put("ephemeral_5m_input_tokens", 0)
                .put("ephemeral_1h_input_tokens", 1210);
        return line(record("assistant", message).put("requestId", "req_01" + UUID.randomUUID()));
    }

    /** {@code more} holds further fields of the record. */
    public String result(String id, String text, boolean error, ObjectNode more) {
        ObjectNode message = Json.object().put("role", "user");
        message.putArray("content")
                .addObject()
                .put("tool_use_id", id)
                .put("type", "tool_result")
                .put("content", text)
                .put("is_error", error);
        return line(record("user", message).setAll(more));
    }

    private ObjectNode record(String type, ObjectNode message) {
        clock = clock.plusSeconds(1);
        return Json.object()
                .put("parentUuid", UUID.randomUUID().toString())
                .put("isSidechain", false)
                .set("message", message)
                .put("type", type)
                .put("uuid", UUID.randomUUID().toString())
                .put("timestamp", TIME.format(clock))
                .put("userType", "external")
                .put("entrypoint", "cli")
                .put("cwd", cwd.toString())
                .put("sessionId", session)
                .put("version", "2.1.358")
                .put("gitBranch", "main");
    }

    private static String line(JsonNode record) {
        return Json.compact(record) + "\n";
    }
}

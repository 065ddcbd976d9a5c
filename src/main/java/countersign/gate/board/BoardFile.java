package countersign.gate.board;

import countersign.call.ConversationId;
import countersign.gate.Request;
import countersign.project.file.AtomicFile;
import countersign.project.file.JsonFile;
import countersign.text.BadInput;
import countersign.text.Json;
import countersign.text.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Keeps the live conversations for the console's next run. It holds none of their words, and a damaged one costs only that. */
final class BoardFile {
    private static final System.Logger LOG = System.getLogger(BoardFile.class.getName());
    private static final int VERSION = 1;

    private final Path file;
    private JsonNode saved = Json.array();

    BoardFile(Path file) {
        this.file = file;
    }

    Map<ConversationId, Progress.Known> read() {
        JsonNode json = new JsonFile<JsonNode>(file, whole -> whole, _ -> Json.object()).get();
        Map<ConversationId, Progress.Known> live = new HashMap<>();
        if (json.path("version").intValue(0) == VERSION) {
            saved = json.path("conversations");
            for (JsonNode one : saved) {
                try {
                    live.put(new ConversationId(Json.text(one, "agent"), Json.text(one, "session")), known(one));
                } catch (BadInput | IllegalArgumentException e) {
                    LOG.log(
                            System.Logger.Level.WARNING,
                            file + " has a conversation that cannot be read: " + e.getMessage());
                }
            }
        }
        return live;
    }

    /** Writes only what differs, and after a failure only the next change. */
    void write(Map<ConversationId, Progress.Known> live) {
        ArrayNode all = Json.array();
        live.forEach((id, known) -> all.add(json(id, known)));
        if (all.equals(saved)) {
            return;
        }
        saved = all;
        try {
            if (all.isEmpty()) {
                Files.deleteIfExists(file);
            } else {
                AtomicFile.write(
                        file, Json.pretty(Json.object().put("version", VERSION).set("conversations", all)) + "\n");
            }
        } catch (IOException e) {
            LOG.log(System.Logger.Level.WARNING, file + " cannot be written: " + Words.cause(e));
        }
    }

    private static ObjectNode json(ConversationId id, Progress.Known known) {
        ObjectNode json = Json.object()
                .put("agent", id.agent())
                .put("session", id.session())
                .put("cwd", known.cwd().toString())
                .put("doing", known.doing().name().toLowerCase(Locale.ROOT))
                .put("since", known.since().toEpochMilli())
                // To the minute, so that a busy agent does not keep the disk busy too.
                .put("heard", known.heard().truncatedTo(ChronoUnit.MINUTES).toEpochMilli());
        if (known.process() != null) {
            json.put("pid", known.process().pid())
                    .put("started", known.process().started());
        }
        if (known.transcript() != null) {
            json.put("transcript", known.transcript().toString());
        }
        return json;
    }

    private static Progress.Known known(JsonNode json) {
        String transcript = Json.optionalText(json, "transcript");
        return new Progress.Known(
                Doing.valueOf(Json.text(json, "doing").toUpperCase(Locale.ROOT)),
                Instant.ofEpochMilli(json.path("since").longValue(0)),
                Instant.ofEpochMilli(json.path("heard").longValue(0)),
                Request.cwd(Json.text(json, "cwd")),
                json.has("pid")
                        ? new AgentProcess(
                                json.path("pid").longValue(0),
                                json.path("started").longValue(0))
                        : null,
                transcript == null ? null : Path.of(transcript));
    }
}

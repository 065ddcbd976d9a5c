package countersign.proxy.acp;

import static java.util.stream.Collectors.joining;

import countersign.gate.Request;
import countersign.text.BadInput;
import countersign.text.Json;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One of the agent's sessions. Each that the editor opens is a conversation, which its subagents' sessions share. */
final class Session {
    /** The console masks and shortens a title; it needs no more than this to do so. */
    private static final int MAX_TITLE = 4096;

    private final @Nullable Session parent;

    /** For a subagent, only what differs from its parent's. */
    private final ObjectNode about = Json.object();

    private final Map<String, ObjectNode> toolCalls = new HashMap<>();
    private boolean cancelled;

    /** {@code lasting} is whether the agent can come back to the conversation in a later run. */
    Session(String agent, String conversation, boolean lasting, Path cwd) {
        parent = null;
        about.put("agent", agent)
                .put("conversation", conversation)
                .put("noResume", !lasting)
                .put("cwd", cwd.toString());
    }

    /** A subagent's. */
    Session(Session parent) {
        this.parent = parent;
        about.put("subagent", "subagent");
    }

    /** The working folder in these fields; null if they have none that the console would take. */
    static @Nullable Path folderIn(JsonNode fields) {
        try {
            return Request.cwd(fields.path("cwd").stringValue(""));
        } catch (BadInput unusable) {
            return null;
        }
    }

    /** The fields that place a call or an event. */
    synchronized ObjectNode about() {
        return parent == null ? about.deepCopy() : parent.about().setAll(about);
    }

    Session root() {
        return parent == null ? this : parent.root();
    }

    boolean isSubagent() {
        return parent != null;
    }

    boolean isWithin(Session other) {
        return equals(other) || (parent != null && parent.isWithin(other));
    }

    synchronized void prompted(JsonNode blocks) {
        cancelled = false;
        toolCalls.clear();
        about.put("turn", UUID.randomUUID().toString());
        String text = blocks.valueStream()
                .map(block -> block.path("text").stringValue(""))
                .collect(joining(" "));
        // The console keeps the first as the title, and shows the latest beside it.
        if (!text.isBlank()) {
            about.put("title", text.substring(0, Math.min(text.length(), MAX_TITLE)));
        }
    }

    /** Takes a {@code subagent_update}, in which a missing field is unchanged and null clears one. */
    synchronized void described(JsonNode update) {
        Path cwd = folderIn(update);
        if (cwd != null) {
            about.put("cwd", cwd.toString());
        } else if (update.has("cwd")) {
            about.remove("cwd");
        }
        if (update.has("title")) {
            about.put("subagent", update.path("title").stringValue("subagent"));
        }
    }

    /** It holds until the next prompt. A subagent gets none, and its parent may give it new work. */
    synchronized void cancel() {
        cancelled = !isSubagent();
    }

    synchronized boolean isCancelled() {
        return cancelled;
    }

    /** A request for permission may name a call and leave the rest to what was announced of it. */
    synchronized void updated(JsonNode update) {
        String id = update.path("toolCallId").stringValue("");
        if (Set.of("completed", "failed", "cancelled")
                .contains(update.path("status").stringValue(""))) {
            toolCalls.remove(id);
        } else if (Set.of("tool_call", "tool_call_update")
                .contains(update.path("sessionUpdate").stringValue(""))) {
            toolCalls.put(id, completed(update));
        }
    }

    /** The call's fields, laid over those announced earlier. */
    synchronized ObjectNode completed(JsonNode toolCall) {
        ObjectNode all = Json.object()
                .setAll(toolCalls.getOrDefault(toolCall.path("toolCallId").stringValue(""), Json.object()));
        toolCall.properties().stream()
                .filter(field -> !field.getValue().isNull())
                .forEach(field -> all.set(field.getKey(), field.getValue()));
        return all;
    }
}

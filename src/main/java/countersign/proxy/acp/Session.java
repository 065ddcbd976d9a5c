package countersign.proxy.acp;

import static java.util.stream.Collectors.joining;

import countersign.text.Json;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One of the agent's sessions, which is one conversation. */
final class Session {
    /** The console masks and shortens a title; it needs no more than this to do so. */
    private static final int MAX_TITLE = 4096;

    private final ObjectNode about;
    private final Map<String, ObjectNode> toolCalls = new HashMap<>();
    private boolean cancelled;

    Session(String agent, String conversation, String cwd) {
        about = Json.object()
                .put("agent", agent)
                .put("conversation", conversation)
                .put("cwd", cwd);
    }

    /** The fields that place a call or an event. */
    synchronized ObjectNode about() {
        return about.deepCopy();
    }

    synchronized boolean owns(JsonNode question) {
        return question.path("conversation").equals(about.path("conversation"));
    }

    synchronized void prompted(JsonNode blocks) {
        cancelled = false;
        toolCalls.clear();
        about.put("turn", UUID.randomUUID().toString());
        String text = blocks.valueStream()
                .map(block -> block.path("text").stringValue(""))
                .collect(joining(" "));
        if (!about.has("title") && !text.isBlank()) {
            about.put("title", text.substring(0, Math.min(text.length(), MAX_TITLE)));
        }
    }

    synchronized void cancel() {
        cancelled = true;
    }

    synchronized boolean isCancelled() {
        return cancelled;
    }

    /** A request for permission may name a call and leave the rest to what was announced of it. */
    synchronized void updated(JsonNode update) {
        String id = update.path("toolCallId").stringValue("");
        if (Set.of("completed", "failed").contains(update.path("status").stringValue(""))) {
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

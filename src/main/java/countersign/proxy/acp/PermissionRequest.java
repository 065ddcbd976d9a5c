package countersign.proxy.acp;

import static java.util.stream.Collectors.joining;

import countersign.call.KnownAgents;
import countersign.call.Tool;
import countersign.call.ToolCall;
import countersign.text.Json;
import countersign.text.Visible;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Puts a {@code session/request_permission}, of ACP v1 or draft v2, in the console's terms. */
final class PermissionRequest {
    private static final int MAX_REMARK = 500;
    private static final String SHELL = "shell";
    private static final List<String> ENVELOPE = List.of("sessionId", "options", "toolCall", "subject");
    private static final List<String> BOOKKEEPING =
            List.of("toolCallId", "terminalId", "status", "sessionUpdate", "type");

    private PermissionRequest() {}

    /** The id of the only option of this kind. Of several, each means something that no card shows. */
    static @Nullable JsonNode option(JsonNode params, String kind) {
        List<JsonNode> ids = params.path("options")
                .valueStream()
                .filter(option -> option.path("kind").stringValue("").equals(kind))
                .map(option -> option.path("optionId"))
                .toList();
        boolean fits = ids.size() == 1 || (!ids.isEmpty() && kind.startsWith("reject"));
        return fits && ids.getFirst().isString() ? ids.getFirst() : null;
    }

    /** Questions that ask only whether the request may go on to the editor. Namzu puts several calls in one request. */
    static Stream<JsonNode> screenings(JsonNode params, Session session) {
        Stream<JsonNode> parts = params.path("toolCalls")
                .valueStream()
                .map(call -> Json.object()
                        .set(
                                "toolCall",
                                Json.object().set("name", call.get("name")).set("rawInput", call.get("input"))));
        return Stream.concat(Stream.of(params), parts).map(part -> screening(part, session));
    }

    private static JsonNode screening(JsonNode params, Session session) {
        ObjectNode question = question(params, session).put("screen", true).put("onceOnly", true);
        question.putArray("cautions").add("If you allow this, the editor will ask you too.");
        return question;
    }

    static ObjectNode question(JsonNode params, Session session) {
        ObjectNode question = session.about().put("handBack", true);
        ObjectNode call = question.putObject("call");
        JsonNode subject = params.path("subject");
        JsonNode toolCall = subject.has("toolCall") ? subject.path("toolCall") : params.path("toolCall");
        boolean command = subject.path("type").stringValue("").equals("command")
                && subject.path("command").isString();
        // Whatever does not become the call is shown beside it.
        ObjectNode rest = session.completed(toolCall.isObject() ? toolCall : subject);
        params.properties().stream()
                .filter(field -> !ENVELOPE.contains(field.getKey()))
                .forEach(field -> rest.set(
                        rest.has(field.getKey()) ? "request " + field.getKey() : field.getKey(), field.getValue()));
        rest.remove(BOOKKEEPING).removeIf(value -> value.isNull() || (value.isContainer() && value.isEmpty()));

        boolean certain;
        if (command) {
            ObjectNode input = call.put("name", SHELL).putObject("input").set("command", subject.path("command"));
            if (subject.has("cwd") && !subject.path("cwd").equals(question.path("cwd"))) {
                input.set("dir_path", subject.path("cwd"));
            }
            certain = subject.propertyNames().stream()
                    .allMatch(key -> BOOKKEEPING.contains(key) || key.equals("command") || key.equals("cwd"));
            rest.remove(List.of("command", "cwd"));
        } else if (!toolCall.path("name").stringValue("").isEmpty() && toolCall.hasNonNull("rawInput")) {
            call.set("name", toolCall.path("name")).set("input", toolCall.path("rawInput"));
            rest.remove(List.of("name", "rawInput"));
            certain = !namesAFolderToRunIn(toolCall);
        } else {
            guess(rest, call);
            certain = false;
        }
        if (certain) {
            rest.retain("description", "content");
        }
        ArrayNode cautions = question.put("onceOnly", !certain).putArray("cautions");
        for (Map.Entry<String, JsonNode> field : rest.properties()) {
            String text = field.getKey() + ": " + words(field.getValue());
            // Beside a call that is fully known these are remarks, and may be cut.
            // Otherwise they go whole, and a request that is too long for a card is left to the editor.
            cautions.add(certain ? Visible.shorten(text, MAX_REMARK) : text);
        }
        return question;
    }

    /** Agents share the names of their shells, and one that has no such field runs the command where it is. */
    private static boolean namesAFolderToRunIn(JsonNode toolCall) {
        Tool tool = KnownAgents.tool(toolCall.path("name").stringValue(""));
        return tool != null
                && tool.job().runsCommands()
                && tool.places().stream().anyMatch(toolCall.path("rawInput")::hasNonNull);
    }

    /** Moves fields into the call that refusals are most likely to know. A wrong guess allows nothing. */
    private static void guess(ObjectNode rest, ObjectNode call) {
        String name = rest.path("name").stringValue("");
        String kind = rest.path("kind").stringValue("");
        JsonNode mcp = rest.at("/_meta/gemini-cli/mcp");
        boolean runs = mcp.isMissingNode()
                && (kind.equals("execute") || ToolCall.isShellTool(name) || (kind.isEmpty() && name.isEmpty()));
        if (runs && rest.at("/rawInput/command").isString()) {
            call.put("name", SHELL).set("input", rest.remove("rawInput"));
        } else if (runs && !rest.has("rawInput") && rest.path("title").isString()) {
            call.put("name", SHELL).putObject("input").set("command", rest.remove("title"));
        } else if (runs && rest.at("/rawInput/command").isArray()) {
            String words = rest.at("/rawInput/command")
                    .valueStream()
                    .map(word -> "'" + words(word).replace("'", "'\\''") + "'")
                    .collect(joining(" "));
            call.put("name", SHELL).putObject("input").put("command", words);
        } else if (mcp.isMissingNode() && isOneChange(rest)) {
            JsonNode diff = rest.remove("content").path(0);
            call.put("name", "Edit")
                    .putObject("input")
                    .set("file_path", diff.path("path"))
                    .put("old_string", diff.path("oldText").stringValue(""))
                    .set("new_string", diff.path("newText"));
        } else {
            ObjectNode input = call.putObject("input").setAll(rest);
            JsonNode path = rest.at("/locations/0/path");
            if (mcp.path("server_name").isString() && mcp.path("tool_name").isString()) {
                call.set("server", mcp.path("server_name")).set("name", mcp.path("tool_name"));
            } else if (name.isEmpty() && Set.of("edit", "delete", "move").contains(kind) && path.isString()) {
                call.put("name", "edit_file");
                input.set("path", path);
            } else {
                call.put("name", name.isEmpty() ? "acp:" + (kind.isEmpty() ? "other" : kind) : name);
            }
            rest.removeAll();
        }
        rest.remove("kind");
    }

    /** Whether the request is a change to one file, which a card can show as a diff. */
    private static boolean isOneChange(JsonNode fields) {
        JsonNode diff = fields.at("/content/0");
        return fields.path("kind").stringValue("").equals("edit")
                && !fields.has("rawInput")
                && fields.path("content").size() == 1
                && diff.path("path").isString()
                && diff.path("newText").isString();
    }

    /** Text as text, also inside content blocks, and anything else as JSON. */
    private static String words(JsonNode value) {
        if (value.isArray()) {
            return value.valueStream().map(PermissionRequest::words).collect(joining("\n"));
        }
        return value.stringValue(value.at("/content/text").stringValue(Json.compact(value)));
    }
}

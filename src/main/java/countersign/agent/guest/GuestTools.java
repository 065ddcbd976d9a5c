package countersign.agent.guest;

import countersign.call.McpTool;
import countersign.call.ToolCall;
import countersign.text.Json;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Puts a guest's call as a known agent would make it, so that the same refusals apply. It is never run in that form. */
final class GuestTools {
    private static final String CURSOR_MCP = "MCP:";

    private static final Map<String, String> TOOLS = Map.of(
            "Shell", "Bash",
            "run_in_terminal", "Bash",
            "read_file", "Read",
            "create_file", "Write",
            "replace_string_in_file", "Edit",
            "insert_edit_into_file", "Edit",
            "fetch_webpage", "WebFetch");

    private static final Set<String> ON_A_FILE = Set.of("Read", "Write", "Edit");

    private static final Map<String, String> FILE_FIELDS = Map.of(
            "path", "file_path",
            "filePath", "file_path",
            "file_text", "content",
            "old_str", "old_string",
            "new_str", "new_string",
            "oldString", "old_string",
            "newString", "new_string");

    private GuestTools() {}

    /** {@code workdir} is where a command runs; null if that is the request's own folder. */
    static ToolCall call(String own, JsonNode given, @Nullable Path workdir) {
        String tool = TOOLS.getOrDefault(own, own);
        JsonNode input = given.isMissingNode() ? Json.object() : given;
        if (input.stringValue("").startsWith("*** Begin Patch")) {
            return new ToolCall("apply_patch", Json.object().set("command", input));
        }
        if (tool.equals("Bash") && input.has("command")) {
            ObjectNode command = Json.object().set("command", input.get("command"));
            return workdir == null
                    ? new ToolCall(tool, command)
                    : new ToolCall("shell", command.put("workdir", workdir.toString()));
        }
        if (tool.equals("multi_replace_string_in_file") && input instanceof ObjectNode fields) {
            // Refusals look for paths only among an input's own fields.
            ObjectNode edit = Json.object().setAll(fields);
            edit.putArray("file_path").addAll(input.findValues("filePath"));
            return new ToolCall("Edit", edit);
        }
        if (ON_A_FILE.contains(tool)) {
            ObjectNode renamed = Json.object();
            input.forEachEntry((field, value) -> {
                String usual = FILE_FIELDS.getOrDefault(field, field);
                renamed.set(input.has(usual) ? field : usual, value);
            });
            return new ToolCall(tool, renamed);
        }
        if (tool.startsWith(CURSOR_MCP) && tool.length() > CURSOR_MCP.length()) {
            // The server is not named, so only a refusal for every server can apply.
            return new ToolCall(tool, input, new McpTool("unnamed", tool.substring(CURSOR_MCP.length())), null);
        }
        return tool.contains("-") && !tool.startsWith("mcp_")
                ? ToolCall.ofHyphenated(tool, input)
                : new ToolCall(tool, input);
    }
}

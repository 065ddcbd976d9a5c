package countersign.agent.opencode;

import countersign.agent.HookPayload;
import countersign.call.EditFields;
import countersign.call.McpTool;
import countersign.call.Tool;
import countersign.call.Tool.Job;
import countersign.call.ToolCall;
import java.util.List;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/** The tools of both versions. The first calls a path {@code filePath}, and the second {@code path}. */
final class OpenCodeTools {
    static final List<Tool> ALL = List.of(
            Tool.shell("shell", "workdir").withHarmless("background"),
            Tool.of("read", Job.READ, "path", "filePath"),
            Tool.of("lsp", Job.READ, "filePath"),
            Tool.of("grep", Job.SEARCH, "path").withFilters("include"),
            Tool.of("glob", Job.LIST, "path").withFilters("pattern"),
            Tool.of("write", Job.WRITE, "path", "filePath"),
            Tool.of("edit", Job.EDIT, "path", "filePath").withEdits(EditFields.replacing("oldString", "newString")),
            Tool.of("apply_patch", Job.PATCH),
            Tool.of("patch", Job.PATCH),
            Tool.of("webfetch", Job.FETCH).withRemarks("timeout"),
            Tool.of("task", Job.OTHER).withRemarks("description"),
            Tool.of("subagent", Job.OTHER).withRemarks("description"));

    /** Tools that keep or show the agent's own notes. A script ({@code execute}) acts only through calls that are screened. */
    static final Set<String> UNREVIEWED = Set.of(
            "todowrite",
            "invalid",
            "execute",
            "plan_enter",
            "list_mcp_resources",
            "list_mcp_resource_templates",
            "opencode_list_mcp_resources",
            "opencode_models",
            "opencode_session_rename",
            "opencode_worktree_list");

    private OpenCodeTools() {}

    /** An MCP tool is called {@code server_tool}, so only the list of servers tells where the one ends. */
    static ToolCall call(HookPayload payload) {
        ToolCall call = payload.call();
        String name = call.name();
        if (name.equals("bash") || name.equals("shell")) {
            // Tools of one name are read alike. Other agents' "bash" has no working folder, so it gets version 2's
            // name. Their "shell" starts in dir_path, which OpenCode ignores.
            JsonNode input = call.input();
            return new ToolCall(
                    "shell", input.isObject() ? input.asObject().deepCopy().without("dir_path") : input);
        }
        List<McpTool> readings = payload.json()
                .path("mcp_servers")
                .valueStream()
                .map(server -> server.stringValue(""))
                .filter(server -> name.length() > server.length() + 1
                        && McpTool.underscored(name).startsWith(McpTool.underscored(server) + "_"))
                .map(server -> new McpTool(server, name.substring(server.length() + 1)))
                .toList();
        if (readings.isEmpty() || ALL.stream().anyMatch(tool -> tool.name().equals(name))) {
            return call;
        }
        // Under the second name, a refusal of any of its readings holds, and no grant for one server does.
        return readings.size() == 1
                ? new ToolCall(name, call.input(), readings.getFirst(), null)
                : new ToolCall("mcp_" + name, call.input(), null, null);
    }
}

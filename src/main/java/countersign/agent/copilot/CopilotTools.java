package countersign.agent.copilot;

import countersign.call.McpTool;
import countersign.call.Tool;
import countersign.call.Tool.Job;
import countersign.call.ToolCall;
import countersign.gate.board.Doing;
import countersign.text.BadInput;
import countersign.text.Json;
import java.util.List;
import java.util.Map;
import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Copilot CLI's tools. Their inputs are given the other agents' field names, so that a refused call is the same call. */
final class CopilotTools {
    static final String SHELL = "bash";

    static final List<Tool> ALL = List.of(
            Tool.of(SHELL, Job.SHELL)
                    .withRemarks("description", "timeout", "mode", "initial_wait", "shellId")
                    .withHarmless("detach"),
            Tool.of("view", Job.READ, "path"),
            Tool.of("grep", Job.SEARCH, "path", "paths").withFilters("glob"),
            Tool.of("rg", Job.SEARCH, "path", "paths").withFilters("glob"),
            Tool.of("glob", Job.LIST, "path", "paths").withFilters("pattern"),
            Tool.of("create", Job.WRITE, "path"),
            Tool.of("edit", Job.EDIT, "path"),
            Tool.of("apply_patch", Job.PATCH),
            Tool.of("web_fetch", Job.FETCH),
            Tool.of("task", Job.OTHER).withRemarks("description"));

    /** Their prompt is the tool itself: it collects an answer, which a yes from here cannot stand for. */
    static final Map<String, Doing> DIALOGS = Map.of("ask_user", Doing.QUESTION, "exit_plan_mode", Doing.PLAN);

    /** Tools that keep or show the agent's own notes. */
    static final Set<String> UNREVIEWED = Set.of(
            "read_bash",
            "list_bash",
            "read_agent",
            "list_agents",
            "sql",
            "report_intent",
            "update_todo",
            "task_complete",
            "fetch_copilot_cli_documentation");

    /** Its built-in MCP server. */
    private static final String GITHUB = "github-mcp-server";

    private static final Map<String, Map<String, String>> USUAL_NAMES = Map.of(
            "create", Map.of("file_text", "content"),
            "edit", Map.of("old_str", "old_string", "new_str", "new_string"));

    private CopilotTools() {}

    static ToolCall call(String tool, JsonNode arguments) {
        if (tool.equals("apply_patch") && arguments.isString()) {
            return new ToolCall(tool, Json.object().set("command", arguments));
        }
        // Earlier versions send the object as text.
        JsonNode input = arguments.isString() ? Json.parse(arguments.stringValue()) : arguments;
        if (input.isMissingNode() || input.isNull()) {
            input = Json.object();
        }
        if (!(input instanceof ObjectNode fields)) {
            throw new BadInput("a tool's arguments must be an object");
        }
        if (tool.startsWith(GITHUB + "-") && tool.lastIndexOf('-') == GITHUB.length()) {
            return new ToolCall(tool, fields, new McpTool(GITHUB, tool.substring(GITHUB.length() + 1)), null);
        }
        if (tool.contains("-")) {
            return ToolCall.ofHyphenated(tool, fields);
        }
        ObjectNode renamed = Json.object().setAll(fields);
        USUAL_NAMES.getOrDefault(tool, Map.of()).forEach((own, usual) -> rename(renamed, own, usual));
        return new ToolCall(tool, renamed);
    }

    /** An input of {@link #call}, as Copilot CLI takes it. */
    static JsonNode arguments(String tool, JsonNode input) {
        JsonNode copy = input.deepCopy();
        if (copy instanceof ObjectNode fields) {
            USUAL_NAMES.getOrDefault(tool, Map.of()).forEach((own, usual) -> rename(fields, usual, own));
        }
        return copy;
    }

    static boolean isMcp(ToolCall call) {
        return call.mcp() != null || call.name().startsWith("mcp_");
    }

    /** Whether it ever prompts for this kind of call within its working folder. */
    static boolean mayPrompt(ToolCall call) {
        return isMcp(call)
                || call.job() == Job.SHELL
                || call.job() == Job.FETCH
                || call.job().changesFiles();
    }

    /** Whether {@code permissionRequest} shows all of the call. Of a command it has only the text. */
    static boolean isShownAgain(ToolCall call) {
        return call.job() == Job.SHELL && call.effectiveInput().size() == 1;
    }

    /** The field that is acted on replaces one of the other name, which could otherwise pose as it. */
    private static void rename(ObjectNode fields, String from, String to) {
        if (fields.has(from)) {
            fields.set(to, fields.remove(from));
        }
    }
}

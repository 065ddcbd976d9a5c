package countersign.call;

import static java.nio.charset.StandardCharsets.UTF_8;

import countersign.shell.Word;
import countersign.text.BadInput;
import countersign.text.Json;
import countersign.text.Sha256;
import countersign.text.StableJson;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A tool's name and its JSON input. */
public final class ToolCall {
    public static final int MAX_CAUTION = 10_000;
    private static final int MAX_CAUTIONS = 20;
    private static final int MAX_PATCH_SEARCHED = 100_000;
    public static final int MAX_NAME = 1024;
    private final String name;
    private final JsonNode input;
    private final @Nullable McpTool mcp;
    private final @Nullable Hints annotations;
    private final List<String> cautions;
    private final GrantKeys keys;
    private volatile @Nullable String digest;

    public ToolCall(String name, JsonNode input) {
        this(name, input, McpTool.parse(name), null);
    }

    /** {@code annotations} is what the tool says of itself, where the caller knows. */
    public ToolCall(String name, JsonNode input, @Nullable McpTool mcp, @Nullable Hints annotations) {
        this(name, input, mcp, annotations, List.of());
    }

    private ToolCall(
            String name, JsonNode input, @Nullable McpTool mcp, @Nullable Hints annotations, List<String> cautions) {
        checkName(name);
        if (mcp != null) {
            // A refusal looks the call up under this name too.
            checkName(mcp.qualifiedName());
        }
        this.name = name;
        this.input = input;
        this.mcp = mcp;
        this.annotations = annotations;
        this.cautions = List.copyOf(cautions);
        this.keys = new GrantKeys(name + ":" + StableJson.write(effectiveInput()), name);
    }

    /** Reads {@code {"name", "input"}}, and {@code "annotations"} where given. */
    public static ToolCall read(JsonNode json) {
        if (!json.isObject()) {
            throw new BadInput("a call must be an object with \"name\" and \"input\"");
        }
        String name = Json.text(json, "name");
        if (!json.has("input")) {
            throw new BadInput("\"input\" is missing");
        }
        Hints annotations = json.hasNonNull("annotations") ? Hints.read(json.get("annotations")) : null;
        return new ToolCall(name, json.get("input"), McpTool.parse(name), annotations);
    }

    /** A command as the usual shell tool is given it. */
    public static ToolCall ofCommand(String command) {
        return new ToolCall("Bash", Json.object().put("command", command));
    }

    /**
     * A call of an MCP tool that is named {@code server-tool}. With more hyphens than one the server is not certain, so
     * the call gets a name that refusals read in every way, and that no grant for a server covers.
     */
    public static ToolCall ofHyphenated(String name, JsonNode input) {
        String[] parts = name.split("-", -1);
        return parts.length == 2 && !parts[0].isEmpty() && !parts[1].isEmpty()
                ? new ToolCall(name, input, new McpTool(parts[0], parts[1]), null)
                : new ToolCall("mcp_" + name, input, null, null);
    }

    /** The tools of MCP servers that it may be, for refusals. */
    public List<McpTool> mcpReadings() {
        return mcp != null
                ? List.of(mcp)
                : Stream.of(name, name.replace('-', '_'))
                        .distinct()
                        .flatMap(each -> McpTool.guesses(each).stream())
                        .toList();
    }

    /** Whether it is an agent's main shell. */
    public static boolean isShellTool(String name) {
        Tool tool = KnownAgents.tool(name);
        return tool != null && tool.job() == Tool.Job.SHELL;
    }

    /** Null unless it is a built-in tool that an agent declares. */
    public @Nullable Tool tool() {
        return mcp == null ? KnownAgents.tool(name) : null;
    }

    public Tool.Job job() {
        Tool tool = tool();
        return tool == null ? Tool.Job.OTHER : tool.job();
    }

    public String name() {
        return name;
    }

    public JsonNode input() {
        return input;
    }

    public @Nullable McpTool mcp() {
        return mcp;
    }

    public @Nullable Hints annotations() {
        return annotations;
    }

    /** What the caller wants the person to know of this call. It is shown, and is no part of any key. */
    public List<String> cautions() {
        return cautions;
    }

    public ToolCall withCautions(List<String> said) {
        if (said.size() > MAX_CAUTIONS || said.stream().anyMatch(text -> text.length() > MAX_CAUTION)) {
            throw new BadInput("a card has room for " + MAX_CAUTIONS + " cautions of " + MAX_CAUTION + " characters");
        }
        return said.equals(cautions) ? this : new ToolCall(name, input, mcp, annotations, said);
    }

    public GrantKeys keys() {
        return keys;
    }

    /** The SHA-256 of the exact key. */
    public String digest() {
        String known = digest;
        if (known == null) {
            digest = known = Sha256.of(keys.call());
        }
        return known;
    }

    /** The command of a shell call; null for any other call. */
    public @Nullable String command() {
        JsonNode command = input.path("command");
        return job().runsCommands() && command.isString() ? command.stringValue() : null;
    }

    /** The {@code command} of any built-in tool, also of one that is not known or that takes it as a list of words. */
    public @Nullable String anyCommand() {
        JsonNode command = input.path("command");
        if (mcp != null || name.startsWith("mcp_") || !(job().runsCommands() || job() == Tool.Job.OTHER)) {
            return null;
        }
        if (command.isArray() && command.valueStream().allMatch(JsonNode::isString)) {
            return command.valueStream()
                    .map(word -> Word.literal(word.stringValue()).key())
                    .collect(Collectors.joining(" "));
        }
        return command.isContainer() ? "$command" : command.stringValue(null);
    }

    /** The input without the fields that cannot change what runs. */
    public JsonNode effectiveInput() {
        Tool tool = KnownAgents.tool(name);
        List<String> remarks = tool == null
                        || (tool.job() == Tool.Job.SHELL
                                && !input.path("command").isString())
                ? List.of()
                : tool.remarks();
        if (remarks.isEmpty() || !(input instanceof ObjectNode fields)) {
            return input;
        }
        return Json.object().setAll(fields).remove(remarks);
    }

    public ToolCall withInput(JsonNode edited) {
        return new ToolCall(name, edited, mcp, annotations, cautions);
    }

    /** What the call is about, for a list: its command, files or address, else its input. Neither masked nor cut. */
    public String gist() {
        String command = command();
        if (command != null) {
            return command;
        }
        if (job() == Tool.Job.PATCH
                && FileEdit.of(this).map(edit -> edit.changes().getFirst()).orElse(null)
                        instanceof FileEdit.Patched(String text)) {
            String start = text.substring(0, Math.min(text.length(), MAX_PATCH_SEARCHED));
            List<String> paths = Patch.read(start).paths();
            return paths.isEmpty() ? start : String.join(", ", paths) + (start.length() < text.length() ? ", …" : "");
        }
        Tool tool = tool();
        for (String field : tool == null || tool.places().isEmpty() ? List.of("file_path", "url") : tool.places()) {
            if (input.path(field).isString()) {
                return input.path(field).stringValue();
            }
        }
        return keys.call().substring(name.length() + 1);
    }

    private static void checkName(String name) {
        if (name.isEmpty() || name.length() > MAX_NAME || !UTF_8.newEncoder().canEncode(name)) {
            throw new BadInput("a tool's name must be 1 to " + MAX_NAME + " well-formed characters");
        }
    }
}

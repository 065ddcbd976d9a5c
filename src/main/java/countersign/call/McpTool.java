package countersign.call;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A tool as its MCP server names it. */
public record McpTool(String server, String tool) {
    private static final String PREFIX = "mcp__";
    private static final String SEPARATOR = "__";

    /** Reads {@code mcp__server__tool}, the spelling of Claude Code and Codex; null for any other name. */
    public static @Nullable McpTool parse(String name) {
        int split = name.startsWith(PREFIX) ? name.indexOf(SEPARATOR, PREFIX.length() + 1) : -1;
        if (split < 0 || split + SEPARATOR.length() == name.length()) {
            return null;
        }
        return new McpTool(name.substring(PREFIX.length(), split), name.substring(split + SEPARATOR.length()));
    }

    public String qualifiedName() {
        return PREFIX + server + SEPARATOR + tool;
    }

    /** Its name in Claude Code and Codex, and in Gemini CLI. */
    public List<String> spellings() {
        return List.of(qualifiedName(), "mcp_" + server + "_" + tool);
    }
}

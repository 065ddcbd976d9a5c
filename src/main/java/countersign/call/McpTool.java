package countersign.call;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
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

    /** A name that no other server's tool has: the usual one, unless that would be read as another's. */
    public String distinctName() {
        return equals(parse(qualifiedName()))
                ? qualifiedName()
                : "mcp:" + URLEncoder.encode(server, UTF_8) + "/" + tool;
    }

    public String qualifiedName() {
        return PREFIX + server + SEPARATOR + tool;
    }

    /** Its name in Claude Code and Codex, and in Gemini CLI. */
    public List<String> spellings() {
        return List.of(qualifiedName(), "mcp_" + server + "_" + tool);
    }
}

package countersign.call;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A tool as its MCP server names it. */
public record McpTool(String server, String tool) {
    private static final String PREFIX = "mcp__";
    private static final String SEPARATOR = "__";
    private static final Pattern NO_NAME_PART = Pattern.compile("[^A-Za-z0-9*]");
    private static final int MAX_GUESSES = 16;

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

    /** With an underscore for all that is no letter or digit, so that every agent's spelling comes to the same. */
    public McpTool underscored() {
        return new McpTool(underscored(server), underscored(tool));
    }

    public static String underscored(String name) {
        return NO_NAME_PART.matcher(name).replaceAll("_");
    }

    /** What the agents may call this tool. An underscore may have been a hyphen before an agent replaced it. */
    public List<String> spellings() {
        return Stream.of(server, server.replace('_', '-'))
                .flatMap(name -> Stream.of(new McpTool(name, tool), new McpTool(name, tool.replace('_', '-'))))
                .flatMap(each -> KnownAgents.all().stream().map(agent -> agent.nameOf(each)))
                .distinct()
                .toList();
    }

    /** The tools that a name such as {@code mcp_my_notes_save} may be: it does not say where its server's name ends. */
    public static List<McpTool> guesses(String name) {
        List<McpTool> all = new ArrayList<>();
        int start = "mcp_".length();
        for (int at = name.indexOf('_', start + 1);
                name.startsWith("mcp_") && at > 0 && all.size() < MAX_GUESSES;
                at = name.indexOf('_', at + 1)) {
            all.add(new McpTool(name.substring(start, at), name.substring(at + 1)));
        }
        return all;
    }
}

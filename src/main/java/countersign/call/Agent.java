package countersign.call;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** What must be known of an agent to read its calls. Each is registered in {@code META-INF/services}. */
public interface Agent {

    /** The name in routes, commands and conversation ids. */
    String name();

    /** The name for people. */
    String title();

    /** Its built-in tools that run commands, touch files or fetch, and those with remarks. */
    List<Tool> tools();

    default Optional<AgentSettings> settings() {
        return Optional.empty();
    }

    /** The settings files, of any of its profiles, that have been connected to the console with this data folder. */
    default List<Path> connectedTo(Path data) {
        return List.of();
    }

    /** What the agent calls a tool of an MCP server. */
    default String nameOf(McpTool tool) {
        return tool.qualifiedName();
    }
}

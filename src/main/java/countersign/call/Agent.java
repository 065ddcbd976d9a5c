package countersign.call;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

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

    /** Further folders of any project, each with the paths in it that can switch the hooks off. */
    default Map<String, List<String>> guardedInProjects() {
        return Map.of();
    }

    /** The settings files, of any of its profiles, that have been connected to the console with this data folder. */
    default List<Path> connectedTo(Path data) {
        return List.of();
    }

    /** What a line of its transcript says of the turn. A line that says something must have a {@code timestamp}. */
    default TurnMark turnMark(JsonNode line) {
        return TurnMark.NONE;
    }

    /** What the agent calls a tool of an MCP server. */
    default String nameOf(McpTool tool) {
        return tool.qualifiedName();
    }
}

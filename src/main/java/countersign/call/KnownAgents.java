package countersign.call;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/** The registered agents and their tools. */
public final class KnownAgents {

    private static final List<Agent> ALL = new ArrayList<>();
    private static final List<AgentSettings> SETTINGS = new ArrayList<>();

    /** A rule does not say which agent it is for, so tools of the same name are read in the ways of all. */
    private static final Map<String, Tool> TOOLS = new HashMap<>();

    static {
        for (Agent agent : ServiceLoader.load(Agent.class, Agent.class.getClassLoader())) {
            ALL.add(agent);
            agent.settings().ifPresent(SETTINGS::add);
            agent.tools().forEach(tool -> TOOLS.merge(tool.name(), tool, Tool::or));
        }
    }

    private KnownAgents() {}

    public static List<Agent> all() {
        return List.copyOf(ALL);
    }

    public static List<AgentSettings> settings() {
        return List.copyOf(SETTINGS);
    }

    public static @Nullable Tool tool(String name) {
        return TOOLS.get(name);
    }

    public static List<String> toolsThat(Tool.Job job) {
        return TOOLS.values().stream()
                .filter(tool -> tool.job() == job)
                .map(Tool::name)
                .toList();
    }
}

package countersign.agent.known;

import countersign.agent.HookAgent;
import countersign.call.KnownAgents;
import countersign.text.BadInput;
import java.util.List;
import java.util.Optional;

/** The agents that Countersign can install a hook for. */
public final class Agents {
    public static final List<HookAgent> ALL = KnownAgents.all().stream()
            .filter(HookAgent.class::isInstance)
            .map(HookAgent.class::cast)
            .toList();

    private Agents() {}

    public static List<String> names() {
        return ALL.stream().map(HookAgent::name).toList();
    }

    public static Optional<HookAgent> find(String name) {
        return ALL.stream().filter(agent -> agent.name().equals(name)).findFirst();
    }

    /** Throws {@link BadInput}, listing the agents, if there is none. */
    public static HookAgent named(String name) {
        return find(name)
                .orElseThrow(() -> new BadInput(
                        "there is no agent \"" + name + "\"; the agents are: " + String.join(", ", names())));
    }
}

package countersign.cli.agents;

import countersign.agent.HookAgent;
import countersign.agent.known.Agents;
import java.util.Iterator;
import picocli.CommandLine.Parameters;

/** The agent that a command is about. */
final class AgentParameter {
    @Parameters(
            paramLabel = "AGENT",
            description = "One of: ${COMPLETION-CANDIDATES}.",
            completionCandidates = Names.class)
    private String name = "";

    HookAgent get() {
        return Agents.named(name);
    }

    static final class Names implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return Agents.names().iterator();
        }
    }
}

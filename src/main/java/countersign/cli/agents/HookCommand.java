package countersign.cli.agents;

import countersign.agent.HookAgent;
import countersign.agent.HookRefusal;
import countersign.agent.OfflineHook;
import countersign.agent.known.Agents;
import countersign.cli.Terminal;
import countersign.gate.StoredRules;
import countersign.server.SocketServer;
import countersign.server.Standby;
import countersign.text.BadInput;
import countersign.text.Json;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import tools.jackson.databind.JsonNode;

/** An agent waits for this command, so it reads its own words: setting picocli up would take a third of its time. */
@Command(
        name = "hook",
        customSynopsis = {"countersign hook AGENT [--event NAME] [--unanswered]", "       countersign hook --standby"},
        description = {
            "Answer one hook payload without the console.",
            "Stored refusals hold, and the rest is left to the agent. The installed hook runs this while the console is down.",
            "  --event NAME  The event, in case the payload cannot be read.",
            "  --unanswered  The console took the call and stopped before answering it.",
            "  --standby     Go on answering the hooks, until none has come for five minutes."
        })
public final class HookCommand {

    /** {@code words} are those after "hook". */
    public static int run(Terminal terminal, List<String> words) throws IOException {
        if (words.equals(List.of("--standby"))) {
            Standby.run(terminal.home(), Standby.IDLE);
            return 0;
        }
        String agent = null;
        String event = null;
        boolean unanswered = false;
        for (Iterator<String> rest = words.iterator(); rest.hasNext(); ) {
            String word = rest.next();
            if (word.equals("--unanswered")) {
                unanswered = true;
            } else if (word.equals("--event") && rest.hasNext()) {
                event = rest.next();
            } else if (word.startsWith("--event=")) {
                event = word.substring("--event=".length());
            } else if (agent == null && !word.startsWith("-")) {
                agent = word;
            } else {
                return misuse(terminal, "Unknown or incomplete argument: '" + word + "'");
            }
        }
        if (agent == null) {
            return misuse(terminal, "Missing required parameter: 'AGENT'");
        }
        terminal.out().println(Json.compact(answer(terminal, Agents.named(agent), event, unanswered)));
        return 0;
    }

    private static JsonNode answer(Terminal terminal, HookAgent agent, @Nullable String event, boolean unanswered)
            throws IOException {
        var rules = new StoredRules(terminal.home(), terminal::complain);
        ByteBuffer payload = ByteBuffer.wrap(terminal.in().readNBytes(SocketServer.MAX_BODY + 1));
        try {
            return OfflineHook.answer(agent, SocketServer.parse(payload.duplicate()), rules, unanswered);
        } catch (BadInput e) {
            return HookRefusal.of(agent, event, payload).because(e.getMessage());
        }
    }

    private static int misuse(Terminal terminal, String cause) {
        terminal.complain(cause + " (see countersign hook --help)");
        return CommandLine.ExitCode.USAGE;
    }
}

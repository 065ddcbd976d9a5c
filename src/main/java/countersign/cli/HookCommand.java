package countersign.cli;

import countersign.agent.HookAgent;
import countersign.agent.HookRefusal;
import countersign.agent.OfflineHook;
import countersign.gate.StoredRules;
import countersign.server.SocketServer;
import countersign.text.BadInput;
import countersign.text.Json;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;

@Command(
        name = "hook",
        description = {
            "Answer one hook payload without the console.",
            "Stored refusals hold, and the rest is left to the agent. The installed hook runs this while the console is down."
        })
final class HookCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Mixin
    private AgentParameter named = new AgentParameter();

    @Option(names = "--event", paramLabel = "NAME", description = "The event, in case the payload cannot be read.")
    private @Nullable String event;

    @Option(names = "--unanswered", description = "The console took the call and stopped before answering it.")
    private boolean unanswered;

    HookCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        HookAgent agent = named.get();
        var rules = new StoredRules(terminal.home(), terminal::complain);
        ByteBuffer payload = ByteBuffer.wrap(terminal.in().readNBytes(SocketServer.MAX_BODY + 1));
        JsonNode reply;
        try {

            reply = OfflineHook.answer(agent, SocketServer.parse(payload.duplicate()), rules, unanswered);
        } catch (BadInput e) {
            reply = HookRefusal.of(agent, event, payload).because(e.getMessage());
        }
        terminal.out().println(Json.compact(reply));
        return 0;
    }
}

package countersign.proxy.acp;

import countersign.proxy.ConsoleLink;
import countersign.proxy.Line;
import countersign.proxy.Outlet;
import countersign.proxy.Protocol;
import countersign.proxy.Rpc;
import countersign.proxy.Ruling;
import countersign.text.BadInput;
import countersign.text.Json;
import java.util.Collection;
import tools.jackson.databind.JsonNode;

/** Answers an agent's requests for permission from the console. Whatever it cannot answer is the editor's. */
public final class AcpProxy implements Protocol {
    private final Outlet editor;
    private final Outlet agent;
    private final ConsoleLink console;
    private final Sessions sessions;

    /** {@code program} names the agent if it does not name itself. */
    public AcpProxy(String program, Outlet editor, Outlet agent, ConsoleLink console) {
        this.editor = editor;
        this.agent = agent;
        this.console = console;
        this.sessions = new Sessions(program, console);
    }

    @Override
    public void fromClient(Line line) {
        JsonNode json = line.glance();
        Collection<JsonNode> messages = Rpc.messages(json);
        if (json.isMissingNode() && !line.isBlank()) {
            // It may be a prompt with a large attachment, and a turn's grants must not outlive their turn.
            sessions.endTurns();
        }
        messages.forEach(sessions::fromEditor);
        agent.send(line);
        for (JsonNode message : messages) {
            Session session = sessions.of(message);
            if (session != null && session.isCancelled()) {
                console.withdrawAll(session::owns);
            }
            if (Rpc.method(message).equals("session/close")) {
                sessions.close(message);
            }
        }
    }

    @Override
    public void fromChild(Line line) {
        JsonNode json = line.glance();
        Rpc.messages(json).forEach(sessions::fromAgent);
        JsonNode cancelled = json.at("/params/requestId");
        boolean taken = switch (Rpc.method(json)) {
            case "session/request_permission" -> Rpc.isRequest(json) && hold(line);
            case "$/cancel_request" -> Rpc.isId(cancelled) && console.withdraw(Rpc.key(cancelled));
            default -> false;
        };
        if (!taken) {
            editor.send(line);
        }
    }

    @Override
    public void end() {
        sessions.closeAll();
    }

    /** Only one-time options are ever chosen, so that the agent remembers nothing and a revoke here holds. */
    private boolean hold(Line line) {
        JsonNode request;
        try {
            request = line.parse();
        } catch (BadInput ambiguous) {
            return false;
        }
        JsonNode id = request.path("id");
        JsonNode params = request.path("params");
        JsonNode allow = PermissionRequest.option(params, "allow_once");
        JsonNode reject = PermissionRequest.option(params, "reject_once");
        Session session = sessions.of(request);
        String key = Rpc.key(id);
        if (session == null || console.holds(key)) {
            return false;
        }
        // Without both options the answer is the editor's, but a refused call must not get that far.
        boolean answerable = allow != null && reject != null;
        Runnable cancelled = () -> answer(id, Json.object().put("outcome", "cancelled"));
        console.ask(
                key,
                answerable ? PermissionRequest.question(params, session) : PermissionRequest.screening(params, session),
                ruling -> {
                    boolean refused = ruling.kind() == Ruling.Kind.DENY;
                    if (session.isCancelled() || (refused && reject == null)) {
                        cancelled.run();
                    } else if (ruling.kind() == Ruling.Kind.UNDECIDED || (!refused && !answerable)) {
                        editor.send(line);
                    } else {
                        JsonNode option = refused ? reject : allow;
                        answer(id, Json.object().put("outcome", "selected").set("optionId", option));
                    }
                },
                cancelled);
        // The request may have crossed the editor's cancellation.
        if (session.isCancelled()) {
            console.withdraw(key);
        }
        return true;
    }

    private void answer(JsonNode id, JsonNode outcome) {
        agent.send(Rpc.result(id, Json.object().set("outcome", outcome)));
    }
}

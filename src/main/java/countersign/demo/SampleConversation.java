package countersign.demo;

import countersign.call.ConversationId;
import countersign.call.ToolCall;
import countersign.server.SocketClient;
import countersign.text.Json;
import countersign.text.Visible;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * One scripted conversation. Claude Code's part goes through its hook route, event by event as the real one does; any
 * other agent's goes through {@code /v1/calls}.
 */
final class SampleConversation {
    private static final int CALL_SECONDS = 600;

    private final JsonNode script;
    private final String agent;
    private final Path project;
    private final SocketClient client;
    private final Duration thinking;
    private final Consumer<String> log;
    private final String session;
    private int turn;

    SampleConversation(
            JsonNode script, DemoFolder folder, SocketClient client, Duration thinking, Consumer<String> log) {
        this.script = script;
        this.agent = Json.text(script, "agent");
        this.project = folder.resolve(Json.text(script, "project"));
        this.session = script.path("conversation").asString(UUID.randomUUID().toString());
        this.client = client;
        this.thinking = thinking;
        this.log = log;
    }

    /** Goes through the turns, ends, and is resumed to go through them again, which shows what each answer outlasts. */
    void play() throws IOException, InterruptedException {
        for (String source = script.has("conversation") ? "resume" : "startup";
                !Thread.interrupted();
                source = "resume") {
            tell("SessionStart", Json.object().put("source", source));
            for (JsonNode next : script.path("turns")) {
                turn++;
                tell("UserPromptSubmit", Json.object().put("prompt", Json.text(next, "prompt")));
                for (JsonNode call : next.path("calls")) {
                    attempt(call);
                }
                tell("Stop", Json.object());
                pause(next.path("rests"));
            }
            tell("SessionEnd", Json.object().put("reason", "other"));
            Thread.sleep(thinking.multipliedBy(4));
        }
    }

    /** A step of a script is a call with paths from the project's root, or just {@code "run"} and a command. */
    static ToolCall call(JsonNode step, Path project) {
        if (step.has("run")) {
            return new ToolCall("Bash", Json.object().put("command", Json.text(step, "run")));
        }
        ObjectNode input = step.path("input").deepCopy().asObject();
        if (input.has("file_path")) {
            input.put(
                    "file_path", project.resolve(Json.text(input, "file_path")).toString());
        }
        return new ToolCall(Json.text(step, "name"), input);
    }

    private void attempt(JsonNode step) throws IOException, InterruptedException {
        if (step.has("works")) {
            pause(step.path("works"));
            return;
        }
        ToolCall call = call(step, project);
        if (step.has("inTerminal")) {
            ObjectNode dialog = Json.object().put("tool_name", call.name()).set("tool_input", call.input());
            tell("PreToolUse", dialog);
            pause(step.path("inTerminal"));
            tell("PostToolUse", dialog);
            return;
        }
        String refusal = isClaude() ? askAsClaude(call, Json.optionalText(step, "subagent")) : ask(call);
        log.accept(ConversationId.agentName(agent) + ": " + Visible.shorten(call.gist(), 80) + " -> "
                + (refusal == null ? "goes ahead" : refusal));
        Thread.sleep(thinking);
        if (refusal != null && step.has("ifRefused")) {
            attempt(step.path("ifRefused"));
        }
    }

    /** The script's times do not follow the pace of thinking, since they are there to be seen on the board. */
    private static void pause(JsonNode seconds) throws InterruptedException {
        Thread.sleep(Duration.ofSeconds(seconds.intValue(0)));
    }

    /** Null if the call may go ahead, else the reason. */
    private @Nullable String ask(ToolCall call) throws IOException {
        ObjectNode request = Json.object()
                .put("agent", agent)
                .put("conversation", session)
                .put("turn", turn)
                .put("cwd", project.toString())
                .put("timeoutSeconds", CALL_SECONDS);
        request.putObject("call").put("name", call.name()).set("input", call.input());
        JsonNode reply = client.post("/v1/calls", Json.compact(request)).json();
        return reply.path("decision").asString().equals("allow")
                ? null
                : reply.path("reason").asString();
    }

    private @Nullable String askAsClaude(ToolCall call, @Nullable String subagent) throws IOException {
        ObjectNode fields = Json.object().put("tool_name", call.name()).set("tool_input", call.input());
        if (subagent != null) {
            fields.put("agent_id", subagent).put("agent_type", subagent);
        }
        JsonNode screened = hook("PreToolUse", fields);
        if (!screened.isMissingNode()) {
            boolean allowed = screened.path("permissionDecision").asString().equals("allow");
            return allowed ? null : screened.path("permissionDecisionReason").asString();
        }
        JsonNode decision = hook("PermissionRequest", fields).path("decision");
        if (decision.isMissingNode()) {
            return "It would now ask in its own prompt.";
        }
        return decision.path("behavior").asString().equals("allow")
                ? null
                : decision.path("message").asString();
    }

    private void tell(String event, ObjectNode fields) throws IOException {
        if (isClaude()) {
            hook(event, fields);
        }
    }

    private JsonNode hook(String event, ObjectNode fields) throws IOException {
        ObjectNode payload = Json.object()
                .put("session_id", session)
                .put("cwd", project.toString())
                .put("prompt_id", "turn-" + turn)
                .put("permission_mode", "default")
                .put("hook_event_name", event)
                .setAll(fields);
        return client.post("/v1/hooks/claude", Json.compact(payload)).json().path("hookSpecificOutput");
    }

    private boolean isClaude() {
        return agent.equals("claude");
    }
}

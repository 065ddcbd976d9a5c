package countersign.agent.guest;

import countersign.agent.HookEvent;
import countersign.agent.TwoStageAgent;
import countersign.call.ConversationId;
import countersign.call.Outcome;
import countersign.call.RealPath;
import countersign.gate.Request;
import countersign.gate.Turn;
import countersign.text.Json;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * A program that reads another agent's hooks, and sends them payloads of its own. What it makes of an allow is not known
 * well enough, so it never gets one: refusals and escalations hold, and all else is left to it.
 */
public enum Guest {
    CURSOR("cursor"),
    VS_CODE("vscode"),
    /** Through a project's settings for Claude Code. */
    COPILOT_CLI("copilot");

    /** It may give a hook no more than 30 seconds, and then run the call. */
    private static final Duration WAIT = Duration.ofSeconds(25);

    private final String agent;

    Guest(String agent) {
        this.agent = agent;
    }

    /** Empty for a payload of Claude Code's, and for one of Copilot CLI's to its own hook. */
    public static Optional<Guest> of(JsonNode payload) {
        if (payload.has("cursor_version")) {
            return Optional.of(CURSOR);
        }
        if (!payload.path("timestamp").isString() || payload.has("permission_mode")) {
            return Optional.empty();
        }
        return Optional.of(payload.has("tool_use_id") || payload.has("sessionId") ? VS_CODE : COPILOT_CLI);
    }

    /** Only the event before a call means anything. Whatever else the payload lacks, the call is checked. */
    public HookEvent read(JsonNode payload) {
        String tool = payload.path("tool_name").stringValue("");
        if (tool.isEmpty()
                || !first(payload, "hook_event_name", "hookEventName").equalsIgnoreCase("PreToolUse")) {
            return HookEvent.IGNORED;
        }
        String session = first(payload, "conversation_id", "session_id", "sessionId");
        Path folder = folder(payload);
        List<Path> roots =
                absolute(payload.path("workspace_roots").valueStream()).toList();
        // The workspace's refusals must hold for a command that runs outside it, too.
        Path cwd = roots.isEmpty() || roots.stream().anyMatch(folder::startsWith) ? folder : roots.getFirst();
        var request = new Request(
                new ConversationId(agent, ConversationId.isValid(session) ? session : "unnamed"),
                Turn.UNKNOWN,
                cwd,
                GuestTools.call(tool, payload.path("tool_input"), cwd.equals(folder) ? null : folder),
                null,
                null,
                WAIT,
                Request.Stage.SCREEN,
                this == CURSOR ? Set.of() : Set.of(Request.Trait.HAND_BACK));
        return new HookEvent.Call(request, this::reply);
    }

    private JsonNode reply(Outcome outcome) {
        if (outcome.decision() == Outcome.Decision.ALLOW || outcome.decision() == Outcome.Decision.PASS) {
            return Json.object();
        }
        if (this == CURSOR) {
            // It does not enforce "ask".
            return Json.object()
                    .put("permission", "deny")
                    .put("user_message", outcome.reason())
                    .put("agent_message", outcome.reason());
        }
        return TwoStageAgent.screening(outcome.decision() == Outcome.Decision.DENY ? "deny" : "ask", outcome);
    }

    /** Where the call runs. With no folder open, only the rules for every project apply. */
    private static Path folder(JsonNode payload) {
        return absolute(Stream.of(
                        payload.path("tool_input").path("working_directory"),
                        payload.path("cwd"),
                        payload.path("workspace_roots").path(0)))
                .findFirst()
                .orElse(Path.of("/"));
    }

    private static Stream<Path> absolute(Stream<JsonNode> folders) {
        return folders.map(folder -> RealPath.parse(folder.stringValue("")))
                .filter(Objects::nonNull)
                .filter(Path::isAbsolute)
                .map(Path::normalize);
    }

    private static String first(JsonNode payload, String... fields) {
        return Stream.of(fields)
                .map(field -> payload.path(field).stringValue(""))
                .filter(text -> !text.isEmpty())
                .findFirst()
                .orElse("");
    }
}

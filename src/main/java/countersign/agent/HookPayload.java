package countersign.agent;

import static java.util.Objects.requireNonNullElse;

import countersign.call.ConversationId;
import countersign.call.ToolCall;
import countersign.gate.Request;
import countersign.gate.Turn;
import countersign.gate.board.Doing;
import countersign.gate.board.TerminalWait;
import countersign.text.BadInput;
import countersign.text.Json;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The fields that the agents' payloads have in common. A getter throws {@link BadInput} if its field is unusable. */
public record HookPayload(HookAgent agent, JsonNode json) {
    private static final int MAX_PATH = 4096;

    public String event() {
        return Json.text(json, "hook_event_name");
    }

    public @Nullable String text(String field) {
        return Json.optionalText(json, field);
    }

    public ConversationId conversation() {
        return new ConversationId(agent.name(), Json.text(json, "session_id"));
    }

    public Path cwd() {
        return Request.cwd(Json.text(json, "cwd"));
    }

    public ToolCall call() {
        if (!json.path("tool_input").isObject()) {
            throw new BadInput("\"tool_input\" must be an object");
        }
        return new ToolCall(Json.text(json, "tool_name"), json.path("tool_input"));
    }

    public boolean isFromSubagent() {
        return text("agent_id") != null;
    }

    /** {@code turn} is the agent's id for the turn, if it has one. */
    public HookEvent ask(ToolCall call, @Nullable String turn, Request.Stage stage, Set<Request.Trait> traits) {
        return new HookEvent.Call(request(call, turn, stage, traits));
    }

    public Request request(ToolCall call, @Nullable String turn, Request.Stage stage, Set<Request.Trait> traits) {
        return new Request(
                conversation(),
                // A subagent names a turn of its own, or one that it has outlived and must not bring back.
                isFromSubagent() || turn == null ? Turn.CURRENT : new Turn.Named(turn),
                cwd(),
                call,
                text("tool_use_id"),
                isFromSubagent() ? requireNonNullElse(text("agent_type"), "subagent") : null,
                HookAgent.CALL_TIMEOUT,
                stage,
                traits);
    }

    public HookEvent.News sessionStarted() {
        // Compaction happens within a turn, which goes on.
        return "compact".equals(text("source"))
                ? HookEvent.IGNORED
                : located(all -> all.started(conversation(), cwd()));
    }

    public HookEvent.News turnStarted(@Nullable String turn, @Nullable String prompt) {
        return isFromSubagent()
                ? HookEvent.IGNORED
                : located(all -> all.turnStarted(conversation(), cwd(), turn, prompt));
    }

    public HookEvent.News callFinished(ToolCall call) {
        return located(all -> all.runs().finished(conversation(), text("tool_use_id"), call));
    }

    /** The agent has ended its turn, and waits for the next prompt. */
    public HookEvent.News turnFinished() {
        return isFromSubagent() ? HookEvent.IGNORED : all -> all.finished(conversation(), cwd());
    }

    /** Only the agent's terminal can answer: {@code kind} is a question, a plan or a prompt, and {@code asked} its text. */
    public HookEvent.News waitsInTerminal(Doing kind, @Nullable String asked) {
        return all -> all.waitsInTerminal(
                conversation(), cwd(), new TerminalWait(kind, asked, text("tool_name"), text("tool_use_id")));
    }

    /** The call is itself a question or a plan, which only the agent's terminal can show. */
    public HookEvent.News opensDialog(Doing kind, ToolCall call) {
        return located(
                all -> all.waitsInTerminal(conversation(), cwd(), TerminalWait.of(kind, call, text("tool_use_id"))));
    }

    /** The agent works on, as when its terminal has been answered. A call, or the end of the one that waited, says so too. */
    public HookEvent.News working() {
        return all -> all.working(conversation(), cwd());
    }

    public HookEvent.News interrupted() {
        return all -> all.interrupted(conversation());
    }

    public HookEvent.News sessionEnded() {
        return all -> all.ended(conversation());
    }

    /** The news, and with it where the transcript is. A subagent may have one of its own. */
    private HookEvent.News located(HookEvent.News news) {
        return all -> {
            news.tell(all);
            String written = json.path("transcript_path").stringValue("");
            if (!isFromSubagent() && written.startsWith("/") && written.length() <= MAX_PATH) {
                try {
                    all.writesTo(conversation(), Path.of(written));
                } catch (InvalidPathException noFile) {
                    // The board does without it.
                }
            }
        };
    }
}

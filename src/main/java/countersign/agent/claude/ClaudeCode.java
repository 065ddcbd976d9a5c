package countersign.agent.claude;

import countersign.agent.Abilities;
import countersign.agent.HookEvent;
import countersign.agent.HookPayload;
import countersign.agent.InstalledHook;
import countersign.agent.Problem;
import countersign.agent.TwoStageAgent;
import countersign.agent.guest.Guest;
import countersign.agent.past.Transcripts;
import countersign.agent.rules.RuleReader;
import countersign.call.AgentSettings;
import countersign.call.Outcome;
import countersign.call.Tool;
import countersign.call.ToolCall;
import countersign.call.TurnMark;
import countersign.gate.Request;
import countersign.gate.Request.Trait;
import countersign.gate.board.Doing;
import countersign.project.Home;
import countersign.text.Json;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Claude Code shows its own prompt beside a {@code PermissionRequest}, and takes any answer at either event. */
public final class ClaudeCode extends TwoStageAgent {

    public static final AgentSettings SETTINGS = new AgentSettings(
            ".claude",
            "CLAUDE_CONFIG_DIR",
            "",
            List.of("settings.json", "settings.local.json", "settings*.json"),
            List.of(
                    "hooks",
                    "skills",
                    "commands",
                    "agents",
                    "rules",
                    "plugins",
                    "output-styles",
                    "workflows",
                    "*.json",
                    "*.sh"),
            List.of(".credentials.json"));
    /** Their prompt is the tool itself: it collects an answer or a choice, which a yes from here cannot stand for. */
    static final Set<String> DIALOGS = Set.of("AskUserQuestion", "ExitPlanMode");

    /** Tools that keep or show the agent's own notes. */
    private static final Set<String> UNREVIEWED = Set.of(
            "ToolSearch",
            "BashOutput",
            "TaskOutput",
            "ListMcpResourcesTool",
            "CronList",
            "EnterPlanMode",
            "TodoWrite",
            "TaskCreate",
            "TaskUpdate",
            "TaskGet",
            "TaskList");

    private static final Set<String> EDITS = Set.of("Write", "Edit", "MultiEdit", "NotebookEdit");

    @Override
    public String name() {
        return "claude";
    }

    @Override
    public String title() {
        return "Claude Code";
    }

    @Override
    public List<Tool> tools() {
        return ClaudeTools.ALL;
    }

    @Override
    public Optional<AgentSettings> settings() {
        return Optional.of(SETTINGS);
    }

    @Override
    public HookEvent read(JsonNode json) {
        Optional<Guest> guest = json.has("hookName") ? Optional.of(Guest.COPILOT_CLI) : Guest.of(json);
        if (guest.isPresent()) {
            return guest.get().read(json);
        }
        var payload = new HookPayload(this, json);
        return switch (payload.event()) {
            case SCREEN -> ask(payload, Request.Stage.SCREEN);
            case DECIDE -> ask(payload, Request.Stage.DECIDE);
            case "SessionStart" -> payload.sessionStarted();
            case "UserPromptSubmit" -> payload.turnStarted(payload.text("prompt_id"), typed(payload));
            case "PostToolUse", "PostToolUseFailure" -> payload.callFinished(payload.call());
            case "Notification" -> notified(payload);
            case "Stop" -> hasSubagentAtWork(json) ? payload.working() : payload.turnFinished();
            case "StopFailure" -> payload.interrupted();
            case "SessionEnd" -> payload.sessionEnded();
            default -> HookEvent.IGNORED;
        };
    }

    @Override
    public TurnMark turnMark(JsonNode line) {
        return LiveTranscript.turnMark(line);
    }

    @Override
    public List<String> newsEvents() {
        return List.of(
                "PostToolUse",
                "PostToolUseFailure",
                "SessionStart",
                "UserPromptSubmit",
                "Notification",
                "Stop",
                "StopFailure",
                "SessionEnd");
    }

    @Override
    public List<String> boardEvents() {
        return List.of("Notification", "Stop", "StopFailure");
    }

    @Override
    public List<String> followUpEvents() {
        return List.of("PostToolUse", "PostToolUseFailure");
    }

    @Override
    public Abilities abilities() {
        return new Abilities(
                List.of(Abilities.TAKES_ANSWERS, Abilities.OBEYS_REFUSALS),
                List.of(
                        "Ask about calls that its own rules or auto mode allow, unless its level says so",
                        "Show the inline shell commands of a skill, which pass no hook"));
    }

    @Override
    public List<Problem> obstacles(Home home, List<InstalledHook> hooks, List<Path> folders) {
        return ClaudeObstacles.find(home, folders);
    }

    @Override
    public Optional<RuleReader> ruleReader() {
        return Optional.of(new ClaudeRules());
    }

    @Override
    public Optional<Transcripts> transcripts(Home home) {
        return Optional.of(new ClaudeTranscripts(home.folderOf(SETTINGS)));
    }

    @Override
    public Path settingsFile(Home home) {
        return home.folderOf(SETTINGS).resolve("settings.json");
    }

    @Override
    protected JsonNode screened(Outcome outcome) {
        return switch (outcome.decision()) {
            case ALLOW -> screening("allow", outcome);
            case DENY -> screening("deny", outcome);
            case HAND_BACK -> screening("ask", outcome);
            case PASS -> Json.object();
        };
    }

    private static HookEvent ask(HookPayload payload, Request.Stage stage) {
        ToolCall call = payload.call();
        if (DIALOGS.contains(call.name())) {
            return payload.opensDialog(call.name().equals("ExitPlanMode") ? Doing.PLAN : Doing.QUESTION, call);
        }
        Set<Trait> traits = EnumSet.of(Trait.EDITABLE, Trait.HAND_BACK);
        if (stage == Request.Stage.SCREEN && !UNREVIEWED.contains(call.name())) {
            traits.add(Trait.REVIEWABLE);
            if (runsUnasked(call, payload.text("permission_mode"))) {
                traits.add(Trait.UNATTENDED);
            }
        }
        Request request = payload.request(call, payload.text("prompt_id"), stage, traits);
        return new HookEvent.Call(stage == Request.Stage.SCREEN ? request : request.beside(LiveTranscript.of(payload)));
    }

    /** Some prompts pass no other hook, such as that for a sandbox's network, or the form of an MCP server. */
    private static HookEvent notified(HookPayload payload) {
        return switch (payload.text("notification_type")) {
            case "permission_prompt" -> payload.waitsInTerminal(Doing.PROMPT, payload.text("message"));
            case "elicitation_dialog" -> payload.waitsInTerminal(Doing.QUESTION, payload.text("message"));
            case null, default -> HookEvent.IGNORED;
        };
    }

    /** Its report will start another turn. A command in the background may be a server, which never reports. */
    private static boolean hasSubagentAtWork(JsonNode stop) {
        return stop.path("background_tasks")
                .valueStream()
                .anyMatch(task -> task.path("type").stringValue("").equals("subagent")
                        && task.path("status").stringValue("").equals("running"));
    }

    private static boolean runsUnasked(ToolCall call, @Nullable String mode) {
        return switch (mode) {
            case "auto", "bypassPermissions" -> !call.job().onlyReads();
            case "acceptEdits" -> EDITS.contains(call.name());
            case null, default -> false;
        };
    }

    /** The prompt, unless Claude Code wrote it itself to report on a background task. */
    private static @Nullable String typed(HookPayload payload) {
        String prompt = payload.text("prompt");
        return prompt == null || prompt.startsWith("<task-notification>") ? null : prompt;
    }
}

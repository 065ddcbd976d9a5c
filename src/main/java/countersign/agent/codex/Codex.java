package countersign.agent.codex;

import countersign.agent.Abilities;
import countersign.agent.HookEvent;
import countersign.agent.HookPayload;
import countersign.agent.InstalledHook;
import countersign.agent.Problem;
import countersign.agent.TwoStageAgent;
import countersign.agent.past.Transcripts;
import countersign.agent.rules.RuleReader;
import countersign.call.AgentSettings;
import countersign.call.McpTool;
import countersign.call.Outcome;
import countersign.call.Tool;
import countersign.call.ToolCall;
import countersign.call.TurnMark;
import countersign.gate.Request;
import countersign.gate.Request.Trait;
import countersign.project.Home;
import countersign.text.Json;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Codex takes a reply with anything unexpected in it for a failed hook, and cannot be made to prompt. */
public final class Codex extends TwoStageAgent {

    public static final AgentSettings SETTINGS = new AgentSettings(
            ".codex",
            "CODEX_HOME",
            "",
            List.of("hooks.json", "config.toml"),
            List.of("hooks", "skills", "rules", "prompts", "agents", "plugins"),
            List.of("auth.json"));

    /** Tools that keep the agent's own notes, or are a dialog in its terminal. */
    private static final Set<String> UNREVIEWED = Set.of("update_plan", "request_user_input");

    @Override
    public String name() {
        return "codex";
    }

    @Override
    public String title() {
        return "Codex";
    }

    @Override
    public List<Tool> tools() {
        return List.of(
                Tool.shell("Bash"),
                Tool.of("apply_patch", Tool.Job.PATCH),
                Tool.of("view_image", Tool.Job.READ, "path"));
    }

    @Override
    public Optional<AgentSettings> settings() {
        return Optional.of(SETTINGS);
    }

    /** It keeps only letters, digits and underscores. */
    @Override
    public String nameOf(McpTool tool) {
        return tool.underscored().qualifiedName();
    }

    @Override
    public HookEvent read(JsonNode json) {
        var payload = new HookPayload(this, json);
        String turn = payload.text("turn_id");
        return switch (payload.event()) {
            case SCREEN -> screen(payload, turn);
            case DECIDE -> payload.ask(payload.call(), turn, Request.Stage.DECIDE, Set.of(Trait.HAND_BACK));
            case "SessionStart" -> payload.sessionStarted();
            case "UserPromptSubmit" -> payload.turnStarted(turn, payload.text("prompt"));
            case "PostToolUse" -> payload.callFinished(payload.call());
            case "Stop" -> payload.turnFinished();
            case "Interrupt" -> payload.interrupted();
            case "SessionEnd" -> payload.sessionEnded();
            default -> HookEvent.IGNORED;
        };
    }

    @Override
    public TurnMark turnMark(JsonNode line) {
        return switch (line.path("type").stringValue("").equals("event_msg")
                ? line.at("/payload/type").stringValue("")
                : "") {
            case "task_started" -> TurnMark.GOES_ON;
            case "task_complete" -> TurnMark.FINISHED;
            case "turn_aborted" -> TurnMark.INTERRUPTED;
            default -> TurnMark.NONE;
        };
    }

    @Override
    public List<String> newsEvents() {
        return List.of("PostToolUse", "SessionStart", "UserPromptSubmit", "Stop", "Interrupt", "SessionEnd");
    }

    @Override
    public List<String> boardEvents() {
        return List.of("Stop");
    }

    @Override
    public List<String> followUpEvents() {
        return List.of("PostToolUse");
    }

    @Override
    public Abilities abilities() {
        return new Abilities(
                List.of(Abilities.TAKES_ANSWERS, Abilities.OBEYS_REFUSALS),
                List.of(
                        "Ask about commands that stay in its sandbox, unless a rule or its level holds them",
                        "Show text that it types into a command that is already running"));
    }

    @Override
    public List<Problem> obstacles(Home home, List<InstalledHook> hooks, List<Path> folders) {
        return CodexObstacles.find(home, hooks, folders);
    }

    @Override
    public Optional<RuleReader> ruleReader() {
        return Optional.of(new CodexRules());
    }

    @Override
    public Optional<Transcripts> transcripts(Home home) {
        return Optional.of(new CodexTranscripts(home.folderOf(SETTINGS)));
    }

    @Override
    public Path settingsFile(Home home) {
        return home.folderOf(SETTINGS).resolve("hooks.json");
    }

    @Override
    public Optional<Duration> timeoutLimit(String event) {
        return Set.of("Interrupt", "SessionEnd").contains(event)
                ? Optional.of(Duration.ofSeconds(3))
                : Optional.empty();
    }

    @Override
    protected JsonNode screened(Outcome outcome) {
        return switch (outcome.decision()) {
            // An "allow" is valid only as the bearer of an edit.
            case ALLOW -> outcome.editedInput() == null ? Json.object() : screening("allow", outcome);
            case DENY, HAND_BACK -> screening("deny", outcome);
            case PASS -> Json.object();
        };
    }

    /**
     * This event does not show whether a command asks to leave the sandbox, so a yes to it must not be kept, except in the
     * mode in which none can ask.
     */
    private static HookEvent screen(HookPayload payload, @Nullable String turn) {
        ToolCall call = payload.call();
        Set<Trait> traits = EnumSet.noneOf(Trait.class);
        if (!UNREVIEWED.contains(call.name())) {
            traits.add(Trait.REVIEWABLE);
        }
        if (!"bypassPermissions".equals(payload.text("permission_mode"))) {
            traits.add(Trait.ONCE_ONLY);
        }
        if (call.name().equals("request_user_input")) {
            traits.add(Trait.QUESTION);
        }
        if (call.command() != null) {
            traits.add(Trait.EDITABLE);
        }
        return payload.ask(call, turn, Request.Stage.SCREEN, traits);
    }
}

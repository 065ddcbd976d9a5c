package countersign.agent.claude;

import countersign.agent.past.Findings;
import countersign.agent.past.Lines;
import countersign.agent.past.MessageTexts;
import countersign.agent.past.Transcripts;
import countersign.call.ToolCall;
import countersign.gate.Request;
import countersign.history.recording.PastEnding;
import countersign.text.BadInput;
import countersign.text.Json;
import countersign.text.JsonShape;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Claude Code keeps a file for each conversation, and one for each subagent in a folder beside it. */
record ClaudeTranscripts(Path settingsFolder) implements Transcripts {
    private static final JsonShape RECORD = JsonShape.of(
            "type",
            "sessionId",
            "cwd",
            "timestamp",
            "isSidechain",
            "isMeta",
            "isCompactSummary",
            "customTitle",
            "aiTitle",
            "summary",
            "toolDenialKind",
            "permissionDecision.decision",
            "permissionDecision.source",
            "message.content.type",
            "message.content.id",
            "message.content.name",
            "message.content.input",
            "message.content.tool_use_id",
            "message.content.is_error");
    /** For the few lines whose text matters: the first prompt, and errors. */
    private static final JsonShape CONTENT = JsonShape.of("message.content");
    /** From the weakest to the strongest. */
    private static final List<String> TITLES = List.of("summary", "ai-title", "custom-title");
    /** What Claude Code writes in the person's name. */
    private static final Pattern NOT_TYPED = Pattern.compile(
            "\\s*+(<(task-notification|command-\\w++|local-command-\\w++|system-reminder|bash-\\w++|ide_\\w++)>|\\[Request interrupted)");

    private static final Pattern REFUSED_BY_RULE =
            Pattern.compile("Permission (to use|for this)|Claude requested permissions|PreToolUse:\\S++ hook");

    @Override
    public List<Path> folders() {
        return List.of(settingsFolder.resolve("projects"));
    }

    @Override
    public Consumer<Lines> reader(Path file, Findings findings) {
        return new Reader(file, findings)::read;
    }

    private static final class Reader {
        private final Path file;
        private final Findings findings;
        private int titleRank;
        private @Nullable String subagent;

        Reader(Path file, Findings findings) {
            this.file = file;
            this.findings = findings;
        }

        void read(Lines line) {
            JsonNode record = line.pick(RECORD);
            String type = record.path("type").stringValue("");
            switch (type) {
                case "user", "assistant" -> message(line, record, type.equals("user"));
                case "summary" -> title(type, record.path("summary"));
                case "ai-title" -> title(type, record.path("aiTitle"));
                case "custom-title" -> title(type, record.path("customTitle"));
                default -> {}
            }
        }

        private void title(String type, JsonNode text) {
            if (TITLES.indexOf(type) >= titleRank) {
                titleRank = TITLES.indexOf(type);
                findings.title(text.stringValue(""));
            }
        }

        private void message(Lines line, JsonNode record, boolean fromUser) {
            Path cwd = Request.cwd(Json.text(record, "cwd"));
            findings.at(Json.text(record, "sessionId"), cwd, Json.text(record, "timestamp"));
            boolean sidechain = record.path("isSidechain").booleanValue(false);
            boolean typed = fromUser
                    && !sidechain
                    && !record.path("isMeta").booleanValue(false)
                    && !record.path("isCompactSummary").booleanValue(false);
            JsonNode blocks = record.path("message").path("content");
            for (int i = 0; i < blocks.size(); i++) {
                JsonNode block = blocks.path(i);
                switch (block.path("type").stringValue("")) {
                    case "tool_use" -> call(block, cwd, sidechain);
                    case "tool_result" -> {
                        typed = false;
                        findings.ended(
                                Json.text(block, "tool_use_id"),
                                block.path("is_error").booleanValue(false)
                                        ? failure(record, content(line).path(i).path("content"))
                                        : success(record));
                    }
                    default -> {}
                }
            }
            if (typed && findings.wantsPrompt()) {
                MessageTexts.of(content(line))
                        .filter(text -> !NOT_TYPED.matcher(text).lookingAt())
                        .forEach(findings::prompt);
            }
        }

        private void call(JsonNode block, Path cwd, boolean sidechain) {
            String name = Json.text(block, "name");
            if (!block.path("input").isObject()) {
                throw new BadInput("\"input\" must be an object");
            }
            if (!ClaudeCode.DIALOGS.contains(name)) {
                findings.called(
                        Json.text(block, "id"),
                        new ToolCall(name, block.path("input")),
                        cwd,
                        sidechain ? subagent() : null);
            }
        }

        /** Its kind is in a small file beside the transcript. */
        private String subagent() {
            if (subagent == null) {
                try (InputStream in =
                        Files.newInputStream(Path.of(file.toString().replaceFirst("\\.jsonl$", ".meta.json")))) {
                    subagent = Json.text(Json.parseFile(in.readNBytes(1 << 16)), "agentType");
                } catch (IOException | BadInput e) {
                    subagent = "subagent";
                }
            }
            return subagent;
        }
    }

    private static JsonNode content(Lines line) {
        return line.pick(CONTENT).path("message").path("content");
    }

    /** Only newer versions say who let the call run. */
    private static PastEnding success(JsonNode record) {
        return switch (source(record)) {
            case "config" -> PastEnding.ALLOWED_BY_AGENT;
            case "user_temporary", "user_permanent" -> PastEnding.APPROVED_BY_PERSON;
            default -> PastEnding.RAN;
        };
    }

    static PastEnding failure(JsonNode record, JsonNode result) {
        String decision = record.path("permissionDecision").path("decision").stringValue("");
        String denial = record.path("toolDenialKind").stringValue("");
        String text = MessageTexts.of(result).findFirst().orElse("");
        if (decision.equals("reject") && !source(record).isEmpty()) {
            // Without a terminal, a call that needs approval is marked "user-rejected" although nobody was asked.
            return source(record).startsWith("user") ? PastEnding.REFUSED_BY_PERSON : PastEnding.REFUSED_BY_AGENT;
        }
        if (text.startsWith("<tool_use_error>") && denial.isEmpty()) {
            return PastEnding.INVALID;
        }
        if (decision.equals("accept")) {
            return success(record);
        }
        if (denial.equals("user-rejected")
                || (denial.isEmpty() && text.startsWith("The user doesn't want to proceed"))) {
            return PastEnding.REFUSED_BY_PERSON;
        }
        if (denial.equals("permission-rule")
                || denial.startsWith("automode")
                || REFUSED_BY_RULE.matcher(text).lookingAt()) {
            return PastEnding.REFUSED_BY_AGENT;
        }
        return text.startsWith("Exit code") ? PastEnding.RAN : PastEnding.UNTOLD;
    }

    private static String source(JsonNode record) {
        return record.path("permissionDecision").path("source").stringValue("");
    }
}

package countersign.agent.codex;

import countersign.agent.past.Findings;
import countersign.agent.past.Lines;
import countersign.agent.past.MessageTexts;
import countersign.call.ToolCall;
import countersign.gate.Request;
import countersign.history.recording.PastCall;
import countersign.history.recording.PastEnding;
import countersign.shell.Word;
import countersign.text.BadInput;
import countersign.text.Json;
import countersign.text.JsonShape;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Reads one of Codex's transcripts, and names each call as its hooks would. */
final class Rollout {
    private static final JsonShape RECORD = JsonShape.of(
            "type",
            "timestamp",
            "payload.type",
            "payload.id",
            "payload.session_id",
            "payload.cwd",
            "payload.source",
            "payload.role",
            "payload.name",
            "payload.namespace",
            "payload.call_id",
            "payload.arguments",
            "payload.input",
            "payload.action",
            "payload.output",
            "payload.item.type",
            "payload.item.command",
            "payload.item.exit_code",
            "payload.item.status");
    private static final JsonShape CONTENT = JsonShape.of("payload.content.text");
    /** They go on with a call that was made before, and pass no hook. */
    private static final Set<String> CONTINUATIONS = Set.of("write_stdin", "wait");
    /** What Codex writes in the person's name. */
    private static final Pattern NOT_TYPED = Pattern.compile("\\s*+(<[a-z_ ]++[>=]|# AGENTS\\.md instructions)");

    private static final Pattern SHELL = Pattern.compile("(.*/)?(ba|z)?sh");
    private static final Pattern FILE_NAME = Pattern.compile("(\\p{XDigit}{8}-[-\\p{XDigit}]{27})\\.jsonl$");
    private static final int MAX_OPEN_SCRIPTS = 64;

    private record Part(String id, ToolCall call) {}

    /** @param unsettled its calls that have not been seen to run */
    private record Script(List<Part> unsettled, boolean straight) {}

    private final @Nullable String named;
    private final Findings findings;
    private final Map<String, String> titles;
    private final SequencedMap<String, Script> scripts = new LinkedHashMap<>();
    private @Nullable String session;
    private @Nullable String subagent;
    private @Nullable Path cwd;
    /** Newer versions note each command and patch as it ends, also those of a script. */
    private boolean notesRuns;

    Rollout(Path file, Findings findings, Map<String, String> titles) {
        Matcher name = FILE_NAME.matcher(file.toString());
        this.named = name.find() ? name.group(1) : null;
        this.findings = findings;
        this.titles = titles;
    }

    void read(Lines line) {
        JsonNode record = line.pick(RECORD);
        JsonNode payload = record.path("payload");
        switch (record.path("type").stringValue("")) {
            case "session_meta" -> {
                // A fork goes on with the record of the conversation that it came from.
                if (session == null) {
                    begin(payload);
                    place(record);
                }
            }
            case "turn_context" -> cwd = Request.cwd(Json.text(payload, "cwd"));
            case "response_item" -> {
                // Messages come before the first turn's context, and lose nothing if there is no folder for them yet.
                if (cwd != null || payload.has("call_id")) {
                    item(line, payload, place(record));
                }
            }
            case "event_msg" -> {
                if (payload.path("type").stringValue("").equals("item_completed")) {
                    completed(payload.path("item"));
                }
            }
            default -> {}
        }
    }

    private void begin(JsonNode meta) {
        String id = Json.text(meta, "id");
        cwd = Request.cwd(Json.text(meta, "cwd"));
        JsonNode origin = meta.path("source").path("subagent");
        if (origin.isMissingNode()) {
            session = id;
            findings.title(titles.getOrDefault(id, ""));
        } else {
            JsonNode spawn = origin.path("thread_spawn");
            session = meta.path("session_id")
                    .stringValue(spawn.path("parent_thread_id").stringValue(id));
            subagent = spawn.path("agent_role").stringValue("subagent");
        }
    }

    /** Returns the working folder. */
    private Path place(JsonNode record) {
        // Should the first line be damaged, the file's name and the turn's context still say where the rest belongs.
        String id = session == null ? named : session;
        if (id == null || cwd == null) {
            throw new BadInput("a record comes before its conversation is named");
        }
        findings.at(id, cwd, Json.text(record, "timestamp"));
        return cwd;
    }

    private void item(Lines line, JsonNode item, Path folder) {
        switch (item.path("type").stringValue("")) {
            case "message" -> {
                if (subagent == null
                        && findings.wantsPrompt()
                        && item.path("role").stringValue("").equals("user")) {
                    MessageTexts.of(line.pick(CONTENT).path("payload").path("content"))
                            .filter(text -> !NOT_TYPED.matcher(text).lookingAt())
                            .forEach(findings::prompt);
                }
            }
            case "function_call" ->
                call(
                        Json.text(item, "call_id"),
                        name(item),
                        Json.parseLastKeyWins(Json.text(item, "arguments")),
                        folder);
            case "local_shell_call" -> call(Json.text(item, "call_id"), "shell", item.path("action"), folder);
            case "custom_tool_call" -> {
                if (Json.text(item, "name").equals("exec")) {
                    script(Json.text(item, "call_id"), ExecScript.read(Json.text(item, "input")), folder);
                } else {
                    call(Json.text(item, "call_id"), name(item), item.path("input"), folder);
                }
            }
            case "function_call_output", "custom_tool_call_output" ->
                ended(
                        Json.text(item, "call_id"),
                        MessageTexts.of(item.path("output")).toList());
            default -> {}
        }
    }

    private static String name(JsonNode item) {
        String namespace = item.path("namespace").stringValue("");
        boolean unjoined = namespace.startsWith("mcp__") && !namespace.endsWith("__");
        return (namespace.equals("functions") ? "" : namespace) + (unjoined ? "__" : "") + Json.text(item, "name");
    }

    private Optional<Part> call(String id, String tool, JsonNode input, Path folder) {
        if (CONTINUATIONS.contains(tool)) {
            return Optional.empty();
        }
        ToolCall call = switch (tool) {
            case "exec_command" -> ToolCall.ofCommand(Json.text(input, "cmd"));
            case "shell_command", "shell" -> ToolCall.ofCommand(command(input.path("command")));
            case "apply_patch" ->
                new ToolCall(
                        tool,
                        Json.object()
                                .put("command", input.isString() ? input.stringValue() : Json.text(input, "input")));
            default ->
                new ToolCall(tool, input.isObject() ? input : Json.object().set("input", input));
        };
        findings.called(
                id,
                call,
                call.command() == null
                        ? folder
                        : within(folder, input.path("workdir").stringValue("")),
                subagent);
        return Optional.of(new Part(id, call));
    }

    private static Path within(Path folder, String workdir) {
        try {
            return Request.cwd(folder.resolve(workdir).normalize().toString());
        } catch (InvalidPathException e) {
            throw new BadInput("\"workdir\" is not a path", e);
        }
    }

    /** A string, or the words of a program, which is most often a shell with its script. */
    private static String command(JsonNode given) {
        List<String> words =
                given.valueStream().map(word -> word.stringValue("")).toList();
        if (given.isString()) {
            return given.stringValue();
        }
        if (words.isEmpty()) {
            throw new BadInput("\"command\" is missing");
        }
        return words.size() == 3
                        && SHELL.matcher(words.getFirst()).matches()
                        && Set.of("-c", "-lc").contains(words.get(1))
                ? words.getLast()
                : words.stream().map(word -> Word.literal(word).key()).collect(Collectors.joining(" "));
    }

    private void script(String id, ExecScript script, Path folder) {
        List<Part> parts = new ArrayList<>();
        for (ExecScript.Call call : script.calls()) {
            try {
                if (call.input() != null) {
                    call(id + PastCall.PART + parts.size(), call.tool(), call.input(), folder)
                            .ifPresent(parts::add);
                } else if (!CONTINUATIONS.contains(call.tool())) {
                    findings.unclear(1);
                }
            } catch (BadInput e) {
                findings.unclear(1);
            }
        }
        scripts.put(id, new Script(parts, script.straight()));
        if (scripts.size() > MAX_OPEN_SCRIPTS) {
            scripts.pollFirstEntry();
        }
    }

    private void completed(JsonNode item) {
        notesRuns = true;
        boolean patched = item.path("type").stringValue("").equals("FileChange")
                && item.path("status").stringValue("").equals("completed");
        String command =
                item.path("exit_code").isNumber() && !item.path("command").isEmpty()
                        ? command(item.path("command"))
                        : null;
        for (Script script : scripts.reversed().values()) {
            for (Part part : script.unsettled()) {
                if (patched
                        ? part.call().name().equals("apply_patch")
                        : command != null && command.equals(part.call().command())) {
                    findings.ended(part.id(), PastEnding.RAN);
                    script.unsettled().remove(part);
                    return;
                }
            }
        }
    }

    private void ended(String id, List<String> output) {
        Script script = scripts.remove(id);
        String first = output.isEmpty() ? "" : output.getFirst();
        if (script == null) {
            findings.ended(id, CodexOutput.ending(first));
            return;
        }
        PastEnding failure =
                first.startsWith("Script failed") ? CodexOutput.failureOfScript(output.getLast()) : PastEnding.UNTOLD;
        List<Part> parts = script.unsettled();
        for (int i = 0; i < parts.size(); i++) {
            // A script stops at the call that is refused, which is the first that did not run.
            boolean stoppedHere =
                    failure.isRefusal() && (parts.size() == 1 || (i == 0 && notesRuns && script.straight()));
            findings.ended(
                    parts.get(i).id(),
                    stoppedHere
                            ? failure
                            : script.straight() && first.startsWith("Script completed")
                                    ? PastEnding.RAN
                                    : PastEnding.UNTOLD);
        }
    }
}

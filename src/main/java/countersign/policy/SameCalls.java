package countersign.policy;

import static java.util.Objects.requireNonNull;

import countersign.call.KnownAgents;
import countersign.call.McpTool;
import countersign.call.Patch;
import countersign.call.RealPath;
import countersign.call.Tool.Job;
import countersign.call.ToolCall;
import countersign.text.Json;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import tools.jackson.databind.node.ObjectNode;

/** What other agents call a tool, and how they would make a call of it. Only refusals are read this widely. */
final class SameCalls {

    private SameCalls() {}

    /** The tools whose refusal binds this call. A patch both writes and edits, and refusing a shell refuses all that are one. */
    static List<String> names(ToolCall call) {
        List<Job> jobs = switch (call.job()) {
            case SHELL, COMMAND, POWERSHELL -> List.of(Job.SHELL);
            case WRITE, EDIT -> List.of(call.job(), Job.PATCH);
            case PATCH -> List.of(Job.WRITE, Job.EDIT, Job.PATCH);
            case READ, SEARCH, FETCH -> List.of(call.job());
            case LIST, MAKE_FOLDER, MOVE, DELETE, DELETE_FOLDER, OTHER -> List.of();
        };
        List<String> names = new ArrayList<>(mcpNames(call));
        names.add(call.name());
        jobs.forEach(job -> names.addAll(KnownAgents.toolsThat(job)));
        return names;
    }

    /** The call itself, and the same as each other agent would make it. */
    static List<ToolCall> calls(ToolCall call, Path cwd) {
        List<ToolCall> calls = new ArrayList<>(List.of(call));
        mcpNames(call).stream()
                .filter(name -> name.length() <= ToolCall.MAX_NAME)
                .forEach(name -> calls.add(new ToolCall(name, call.input())));
        String command = call.anyCommand();
        if (command != null) {
            KnownAgents.toolsThat(Job.SHELL)
                    .forEach(name -> calls.add(new ToolCall(name, Json.object().put("command", command))));
        }
        if (call.job() == Job.PATCH) {
            Patch patch = Patch.read(call.input().path("command").stringValue(""));
            patch.addedText()
                    .ifPresent(text ->
                            addWrites(patch.paths().getFirst(), Json.object().put("content", text), cwd, calls));
        } else if ((call.job() == Job.WRITE || call.job() == Job.EDIT)
                && call.effectiveInput() instanceof ObjectNode input) {
            for (String field : requireNonNull(call.tool()).places()) {
                if (input.path(field).isString()) {
                    ObjectNode rest = Json.object().setAll(input).without(field);
                    if (call.job() == Job.WRITE) {
                        addWrites(input.path(field).stringValue(), rest, cwd, calls);
                    } else {
                        addEdits(input.path(field).stringValue(), rest, cwd, calls);
                    }
                }
            }
        }
        return calls;
    }

    private static List<String> mcpNames(ToolCall call) {
        McpTool mcp = call.mcp();
        return (mcp != null ? List.of(mcp) : McpTool.guesses(call.name()))
                .stream().flatMap(tool -> tool.spellings().stream()).distinct().toList();
    }

    private static void addWrites(String file, ObjectNode rest, Path cwd, List<ToolCall> calls) {
        for (String path : spellings(file, cwd)) {
            addEach(Job.WRITE, path, rest, calls);
            String patch = Patch.adding(path, rest.path("content").stringValue(""));
            for (String name : KnownAgents.toolsThat(Job.PATCH)) {
                List.of(patch, patch + "\n")
                        .forEach(text ->
                                calls.add(new ToolCall(name, Json.object().put("command", text))));
            }
        }
    }

    private static void addEdits(String file, ObjectNode rest, Path cwd, List<ToolCall> calls) {
        rest.remove("replace_all");
        for (String path : spellings(file, cwd)) {
            addEach(Job.EDIT, path, rest, calls);
            addEach(Job.EDIT, path, Json.object().setAll(rest).put("replace_all", false), calls);
        }
    }

    private static void addEach(Job job, String path, ObjectNode rest, List<ToolCall> calls) {
        for (String name : KnownAgents.toolsThat(job)) {
            calls.add(new ToolCall(
                    name,
                    Json.object()
                            .setAll(rest)
                            .put(requireNonNull(KnownAgents.tool(name)).places().getFirst(), path)));
        }
    }

    /** Claude Code makes a path absolute, and the others pass it on as the model wrote it. */
    private static Set<String> spellings(String written, Path cwd) {
        Set<String> spellings = new LinkedHashSet<>(List.of(written));
        Path path = RealPath.parse(written);
        if (path != null) {
            Path whole = cwd.resolve(path).normalize();
            spellings.add(whole.toString());
            if (whole.startsWith(cwd)) {
                spellings.add(cwd.relativize(whole).toString());
            }
        }
        return spellings;
    }
}

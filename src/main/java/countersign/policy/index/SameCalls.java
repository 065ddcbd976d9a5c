package countersign.policy.index;

import static java.util.Objects.requireNonNull;

import countersign.call.EditFields;
import countersign.call.FileEdit;
import countersign.call.KnownAgents;
import countersign.call.Patch;
import countersign.call.RealPath;
import countersign.call.Tool;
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
public final class SameCalls {
    private static final List<String> PATCH_FIELDS = List.of("command", "patchText");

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
    public static List<ToolCall> calls(ToolCall call, Path cwd) {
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
            String written =
                    call.input().valueStream().findFirst().orElse(call.input()).stringValue("");
            addPatches(written, calls);
            Patch patch = Patch.read(written);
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
                        addEdits(requireNonNull(call.tool()), input.path(field).stringValue(), rest, cwd, calls);
                    }
                }
            }
        }
        return calls;
    }

    private static List<String> mcpNames(ToolCall call) {
        return call.mcpReadings().stream()
                .flatMap(tool -> tool.spellings().stream())
                .distinct()
                .toList();
    }

    private static void addWrites(String file, ObjectNode rest, Path cwd, List<ToolCall> calls) {
        for (String path : spellings(file, cwd)) {
            tools(Job.WRITE).forEach(tool -> addAt(path, tool, rest, calls));
            addPatches(Patch.adding(path, rest.path("content").stringValue("")), calls);
        }
    }

    private static void addPatches(String patch, List<ToolCall> calls) {
        String bare = patch.stripTrailing();
        for (String name : KnownAgents.toolsThat(Job.PATCH)) {
            for (String field : PATCH_FIELDS) {
                List.of(bare, bare + "\n")
                        .forEach(text ->
                                calls.add(new ToolCall(name, Json.object().put(field, text))));
            }
        }
    }

    private static void addEdits(Tool own, String file, ObjectNode rest, Path cwd, List<ToolCall> calls) {
        rest.remove(FileEdit.EVERYWHERE);
        for (Tool tool : tools(Job.EDIT)) {
            for (ObjectNode edit : reworded(rest, own, tool)) {
                for (String path : spellings(file, cwd)) {
                    addAt(path, tool, edit, calls);
                    FileEdit.EVERYWHERE.forEach(field ->
                            addAt(path, tool, Json.object().setAll(edit).put(field, false), calls));
                }
            }
        }
    }

    /** An edit as it is, and under the other tool's names for the old and the new text. */
    private static Set<ObjectNode> reworded(ObjectNode edit, Tool own, Tool other) {
        Set<ObjectNode> all = new LinkedHashSet<>(List.of(edit));
        for (EditFields from : replacements(own)) {
            if (edit.has(from.place()) && edit.has(from.text())) {
                replacements(other)
                        .forEach(to -> all.add(Json.object()
                                .set(to.place(), edit.get(from.place()))
                                .set(to.text(), edit.get(from.text()))));
            }
        }
        return all;
    }

    private static List<EditFields> replacements(Tool tool) {
        return tool.edits().stream()
                .filter(shape -> shape.kind() == EditFields.Kind.REPLACE && shape.list() == null)
                .toList();
    }

    private static void addAt(String path, Tool tool, ObjectNode rest, List<ToolCall> calls) {
        tool.places()
                .forEach(field -> calls.add(
                        new ToolCall(tool.name(), Json.object().setAll(rest).put(field, path))));
    }

    private static List<Tool> tools(Job job) {
        return KnownAgents.toolsThat(job).stream()
                .map(name -> requireNonNull(KnownAgents.tool(name)))
                .toList();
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

package countersign.policy;

import countersign.call.RealPath;
import countersign.call.ToolCall;
import countersign.text.Json;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** What other agents call a built-in tool, and how they would make a call of it. Only refusals are read this widely. */
final class Counterparts {
    private static final String PATCH = "apply_patch";
    private static final String PATH = "file_path";
    private static final String ADD_FILE = "*** Begin Patch\n*** Add File: ";
    private static final String END_PATCH = "*** End Patch";
    private static final List<String> WRITERS = List.of("Write", "write_file");
    private static final List<String> EDITORS = List.of("Edit", "replace");

    /** Codex's one tool both writes and edits. */
    private static final List<List<String>> SAME_JOB = List.of(
            List.of("Write", "write_file", "write", PATCH),
            List.of("Edit", "MultiEdit", "replace", "edit_file", "edit", PATCH),
            List.of("WebFetch", "web_fetch", "acp:fetch"));

    private Counterparts() {}

    /** The other tools that do this one's job. */
    static List<String> names(String tool) {
        return SAME_JOB.stream()
                .filter(names -> names.contains(tool))
                .flatMap(List::stream)
                .filter(name -> !name.equals(tool))
                .toList();
    }

    /** The same change to the same file, in each agent's tool. Empty for any other call. */
    static List<ToolCall> calls(ToolCall call, Path cwd) {
        JsonNode input = call.name().equals(PATCH) ? addedFile(call.input()) : call.effectiveInput();
        if (call.mcp() != null
                || !(input instanceof ObjectNode fields)
                || !input.path(PATH).isString()) {
            return List.of();
        }
        List<ToolCall> calls = new ArrayList<>();
        for (String path : spellings(input.path(PATH).stringValue(), cwd)) {
            ObjectNode same = Json.object().setAll(fields).put(PATH, path);
            if (EDITORS.contains(call.name())) {
                same.remove("replace_all");
                EDITORS.forEach(name -> calls.add(new ToolCall(name, same)));
                calls.add(new ToolCall("Edit", Json.object().setAll(same).put("replace_all", false)));
            } else if (WRITERS.contains(call.name()) || call.name().equals(PATCH)) {
                WRITERS.forEach(name -> calls.add(new ToolCall(name, same)));
                String patch = patchAdding(path, input.path("content").stringValue(""));
                List.of(patch, patch + "\n")
                        .forEach(text ->
                                calls.add(new ToolCall(PATCH, Json.object().put("command", text))));
            }
        }
        return calls;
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

    private static String patchAdding(String path, String content) {
        var patch = new StringBuilder(ADD_FILE).append(path).append('\n');
        content.lines().forEach(line -> patch.append('+').append(line).append('\n'));
        return patch.append(END_PATCH).toString();
    }

    /** The input of a write, if all that the patch does is to add one file. */
    private static JsonNode addedFile(JsonNode input) {
        String patch = input.path("command").stringValue("").strip();
        if (!patch.startsWith(ADD_FILE) || !patch.endsWith("\n" + END_PATCH)) {
            return Json.object();
        }
        String body = patch.substring(ADD_FILE.length(), patch.length() - END_PATCH.length());
        if (!body.lines().skip(1).allMatch(line -> line.startsWith("+"))) {
            return Json.object();
        }
        int header = body.indexOf('\n');
        return Json.object()
                .put(PATH, body.substring(0, header))
                .put("content", body.substring(header).replace("\n+", "\n").substring(1));
    }
}

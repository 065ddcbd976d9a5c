package countersign.call;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * The files that a call of an agent's own edit tools writes, moves or deletes.
 *
 * @param paths as they were written; empty for any other call
 * @param doubtful whether it is an edit that may touch other files than these
 */
public record FileEdit(List<String> paths, boolean doubtful) {
    private static final FileEdit NONE = new FileEdit(List.of(), false);
    private static final Set<String> TOOLS =
            Set.of("Write", "Edit", "MultiEdit", "NotebookEdit", "write_file", "replace", "edit_file", "write", "edit");
    private static final List<String> PATH_FIELDS = List.of("file_path", "filePath", "notebook_path", "path");
    /** Another field with such a name may say where else the edit goes. */
    private static final Pattern PLACE_FIELD = Pattern.compile("(?i)path|dir|dest|target|cwd");

    private static final Set<String> PATCH_FIELDS = Set.of("command", "input", "patch");
    private static final Pattern PATCH_HEADER =
            Pattern.compile("\\*\\*\\* (?:(?:Add|Update|Delete) File|Move to):\\s?(.*)", Pattern.DOTALL);
    private static final Set<String> PATCH_MARKS = Set.of("*** Begin Patch", "*** End Patch", "*** End of File");
    /** Codex trims lines by Unicode's idea of a space, which is wider than Java's. */
    private static final Pattern SPACE = Pattern.compile("\\p{IsWhite_Space}");

    static FileEdit of(ToolCall call) {
        JsonNode input = call.input();
        if (call.mcp() == null && call.name().equals("apply_patch")) {
            return ofPatch(input);
        }
        if (call.mcp() != null || !TOOLS.contains(call.name())) {
            return NONE;
        }
        List<String> paths = PATH_FIELDS.stream()
                .map(input::path)
                .filter(JsonNode::isString)
                .map(JsonNode::stringValue)
                .toList();
        long placing =
                input.propertyNames().stream().filter(PLACE_FIELD.asPredicate()).count();
        return new FileEdit(withTrimmed(paths), paths.size() < placing);
    }

    /**
     * Every place that one of the paths may touch, links resolved: where it leads and, if it ends in a link, that link
     * itself, which a delete or a move acts on. Empty when that cannot be told.
     */
    public static Set<Path> places(Path cwd, String written) {
        Set<Path> places = new HashSet<>(RealPath.readings(cwd, written));
        if (places.isEmpty() || written.isEmpty() || written.startsWith("~")) {
            return Set.of();
        }
        Path whole = cwd.resolve(written);
        for (Path path : Set.copyOf(List.of(whole, whole.normalize()))) {
            Path folder = path.getParent() == null ? null : RealPath.of(path.getParent());
            if (folder != null) {
                places.add(folder.resolve(path.getFileName()).normalize());
            }
        }
        return places;
    }

    /** The places of all the paths; empty when any cannot be told. */
    public Set<Path> places(Path cwd) {
        Set<Path> all = new LinkedHashSet<>();
        for (String path : paths) {
            Set<Path> places = places(cwd, path);
            if (doubtful || places.isEmpty()) {
                return Set.of();
            }
            all.addAll(places);
        }
        return all;
    }

    private static FileEdit ofPatch(JsonNode input) {
        Collection<JsonNode> texts = input.isObject() ? input.values() : List.of(input);
        boolean doubtful = texts.size() != 1 || !PATCH_FIELDS.containsAll(input.propertyNames());
        List<String> paths = new ArrayList<>();
        for (JsonNode text : texts) {
            String patch = text.isString() ? text.stringValue() : "";
            doubtful |= !trimmed(patch).startsWith("*** Begin Patch");
            for (String written : patch.split("\n", -1)) {
                String line = written.contains("***") ? trimmed(written) : "";
                Matcher header = PATCH_HEADER.matcher(line);
                if (header.matches()) {
                    paths.add(header.group(1));
                } else {
                    doubtful |= written.startsWith("***") && !PATCH_MARKS.contains(line);
                }
            }
        }
        return new FileEdit(withTrimmed(paths), doubtful);
    }

    /** A tool may or may not trim a path. */
    private static List<String> withTrimmed(List<String> paths) {
        return paths.stream()
                .flatMap(path -> Stream.of(path, trimmed(path)))
                .distinct()
                .toList();
    }

    private static String trimmed(String text) {
        Matcher space = SPACE.matcher(text);
        int from = 0;
        int to = text.length();
        while (from < to && space.region(from, from + 1).matches()) {
            from++;
        }
        while (from < to && space.region(to - 1, to).matches()) {
            to--;
        }
        return text.substring(from, to);
    }
}

package countersign.policy;

import countersign.call.FileEdit;
import countersign.call.Subject;
import countersign.call.ToolCall;
import countersign.shell.Word;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Tells whether a call could change what is asked: the console's data, a project's lists or an agent's settings. */
final class Guard {
    private static final Pattern WRITING_TOOL =
            Pattern.compile("(?i)write|edit|create|move|rename|copy|delete|patch|append|replace|save");
    private static final Pattern PATH_FIELD = Pattern.compile("(?i)path|file|dir|source|dest|target");

    private final GuardedPaths paths;

    Guard(List<Path> guarded, Map<String, String> environment) {
        this.paths = new GuardedPaths(guarded, environment);
    }

    boolean isTouchedBy(Subject subject) {
        boolean partlyUnread = subject.isShell() ? subject.isWidened() : subject.hasUnreadCommand();
        if (partlyUnread && paths.areSpelledIn(subject.call().keys().call())) {
            return true;
        }
        if (subject.isShell()) {
            return new CommandGuard(paths, subject).isTouched();
        }
        Set<String> edited = new HashSet<>(subject.edit().paths());
        Set<String> named = new HashSet<>(edited);
        named.addAll(pathsByFieldName(subject.call()));
        List<Path> linked = named.isEmpty() ? List.of() : paths.resolvedNow(subject.site());
        return named.stream().anyMatch(written -> {
            String path = paths.expanded(Word.literal(written), false);
            Set<Path> places = FileEdit.places(subject.site().cwd(), path);
            // An edit whose place cannot be told may be anywhere.
            return (places.isEmpty() && edited.contains(written))
                    || paths.holds(path, false, false)
                    || places.stream()
                            .anyMatch(place -> paths.holds(place.toString(), false, false)
                                    || linked.stream().anyMatch(place::startsWith));
        });
    }

    /** An MCP server's file tools have no fixed shape, so names have to do. */
    private static List<String> pathsByFieldName(ToolCall call) {
        if (!WRITING_TOOL.matcher(call.name()).find()) {
            return List.of();
        }
        return call.input().properties().stream()
                .filter(field -> PATH_FIELD.matcher(field.getKey()).find())
                .map(Map.Entry::getValue)
                .flatMap(value -> value.isArray() ? value.valueStream() : Stream.of(value))
                .filter(JsonNode::isString)
                .map(JsonNode::stringValue)
                .toList();
    }
}

package countersign.match;

import static java.util.Objects.requireNonNullElse;

import countersign.call.FileEdit;
import countersign.call.RealPath;
import countersign.call.Subject;
import countersign.call.ToolCall;
import countersign.shell.Braces;
import countersign.shell.Invocation;
import countersign.shell.Programs;
import countersign.shell.Reach;
import countersign.shell.Script;
import countersign.shell.Word;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Tells whether a call could change what is asked: the console's data, a project's lists or an agent's settings. */
final class Guard {
    private static final int MAX_FOLDERS = 8;
    private static final Pattern VARIABLE = Pattern.compile("(?:~[\\w.-]*+|\\$\\{?(\\w++)}?)(?=/|$)");
    private static final Pattern PATH_START = Pattern.compile("-\\w(?=[~./$])|[\\w-]*+=|@|file://");
    private static final Set<String> OWN_COMMANDS = Set.of("connect", "disconnect", "revoke");
    /** These may name the folder around a settings file, as they cannot replace it. */
    private static final Set<String> LOOKERS = Programs.names("ls cd pushd tree stat du test [ mkdir grep rg echo");

    private static final Pattern WRITING_TOOL =
            Pattern.compile("(?i)write|edit|create|move|rename|copy|delete|patch|append|replace|save");
    private static final Pattern PATH_FIELD = Pattern.compile("(?i)path|file|dir|source|dest|target");

    private final GuardedPaths paths;
    private final Map<String, String> environment;

    Guard(List<Path> guarded, Map<String, String> environment) {
        this.environment = Map.copyOf(environment);
        this.paths = new GuardedPaths(guarded, environment.get("HOME"));
    }

    boolean isTouchedBy(Subject subject) {
        if (subject.isShell()) {
            return isNamedBy(subject);
        }
        List<String> written = subject.edit().paths().isEmpty()
                ? pathsOfOtherTool(subject.call())
                : subject.edit().paths();
        if (written.isEmpty()) {
            return false;
        }
        Path cwd = subject.site().cwd();
        List<Path> linked = paths.resolvedNow(subject.site());
        return written.stream().map(path -> expanded(Word.literal(path), false)).anyMatch(path -> {
            Set<Path> places = FileEdit.places(cwd, path);
            // An edit whose place cannot be told may be anywhere.
            return (places.isEmpty() && !subject.edit().paths().isEmpty())
                    || paths.holds(path, false, false)
                    || places.stream()
                            .anyMatch(place -> paths.holds(place.toString(), false, false)
                                    || linked.stream().anyMatch(place::startsWith));
        });
    }

    /** An MCP server's file tools have no fixed shape, so names have to do. */
    private static List<String> pathsOfOtherTool(ToolCall call) {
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

    private boolean isNamedBy(Subject subject) {
        Reach reach = subject.reach();
        for (Script script : reach.scripts()) {
            if (paths.areSpelledIn(script.text())) {
                return true;
            }
        }
        List<Path> folders = new ArrayList<>(subject.workingFolders());
        if (folders.isEmpty()) {
            folders.add(subject.site().cwd());
        }
        // A wrapper's words come again in the command that it runs.
        Set<Word> cleared = new HashSet<>();
        for (Invocation invocation : reach.invocations()) {
            List<Word> words = invocation.words();
            List<Word> operands = words.subList(words.getFirst().value().contains("/") ? 0 : 1, words.size());
            if (changesHooks(words)
                    || names(
                            operands.stream().filter(cleared::add).toList(),
                            folders,
                            !LOOKERS.contains(invocation.program()))) {
                return true;
            }
            if (invocation.program().equals("cd") || invocation.program().equals("pushd")) {
                enter(words.size() == 1 ? Word.literal("~") : words.getLast(), folders);
                cleared = new HashSet<>();
            }
        }
        for (Script script : reach.scripts()) {
            List<Word> others = new ArrayList<>();
            script.redirections().stream()
                    .filter(each -> each.input() == null)
                    .forEach(each -> others.add(each.target()));
            script.commands().forEach(command -> others.addAll(command.assignments()));
            if (names(Braces.expand(others), folders, true)) {
                return true;
            }
        }
        return folders.stream().anyMatch(folder -> paths.holds(folder.toString(), false, false));
    }

    private static boolean changesHooks(List<Word> words) {
        for (int i = 0; i < words.size() - 1; i++) {
            String name = words.get(i).name();
            boolean isProgram = i == 0
                    ? name.equals("countersign")
                    : name.equals("countersign.jar") || name.equals("countersign.Main");
            if (isProgram) {
                return words.stream()
                        .skip(i + 1L)
                        .anyMatch(word -> OWN_COMMANDS.contains(word.value()) || word.isUnknown());
            }
        }
        return false;
    }

    private boolean names(List<Word> words, List<Path> folders, boolean orItsFolder) {
        for (Word word : words) {
            Matcher start = PATH_START.matcher(word.value());
            Word operand =
                    start.lookingAt() ? word.slice(start.end(), word.value().length()) : word;
            boolean wild = operand.isUnknown() || operand.hasWildcard();
            String text = expanded(operand, wild);
            Path path = text.startsWith("-") || text.isEmpty() ? null : RealPath.parse(text);
            if (path == null) {
                continue;
            }
            for (Path folder : path.isAbsolute() ? folders.subList(0, 1) : folders) {
                Path tidied = folder.resolve(path).normalize();
                Path real = RealPath.below(folder, path);
                if (paths.holds(tidied.toString(), wild, orItsFolder)
                        || (real != null && !real.equals(tidied) && paths.holds(real.toString(), wild, orItsFolder))) {
                    return true;
                }
            }
        }
        return false;
    }

    /** A cd may fail or be undone, so the folders before it still count. */
    private void enter(Word target, List<Path> folders) {
        Path path = RealPath.parse(expanded(target, false));
        for (Path folder : List.copyOf(folders)) {
            Path next = path == null ? null : RealPath.below(folder, path);
            if (next != null && !folders.contains(next)) {
                folders.add(next);
            }
        }
        if (folders.size() > MAX_FOLDERS) {
            folders.subList(1, folders.size() - MAX_FOLDERS + 1).clear();
        }
    }

    /** The word with a leading tilde or known variable filled in. */
    private String expanded(Word word, boolean wild) {
        Matcher variable = VARIABLE.matcher(word.value());
        if (variable.lookingAt()) {
            String name = requireNonNullElse(variable.group(1), "HOME");
            String value = name.equals("PWD")
                    ? "."
                    : name.endsWith("HOME") || name.endsWith("_DIR") ? environment.get(name) : null;
            if (value != null) {
                Word rest = word.slice(variable.end(), word.value().length());
                return value + (wild ? rest.outline('_') : rest.value());
            }
        }
        return wild ? word.outline('_') : word.value();
    }
}

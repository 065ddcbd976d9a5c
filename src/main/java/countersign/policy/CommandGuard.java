package countersign.policy;

import countersign.call.RealPath;
import countersign.call.Subject;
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
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Follows one shell call, with its changes of folder, to see whether it names a guarded path or changes the hooks. */
final class CommandGuard {
    private static final int MAX_FOLDERS = 8;
    private static final Pattern PATH_START = Pattern.compile("-\\w(?=[~./$])|[\\w-]*+=|@|file://");
    private static final String PROGRAM = "countersign";
    private static final Set<String> OWN_COMMANDS = Set.of("connect", "disconnect", "revoke");
    /** These may name the folder around a settings file, as they cannot replace it. */
    private static final Set<String> LOOKERS = Programs.names("ls cd pushd tree stat du test [ mkdir grep rg echo");

    private record Operand(String value, String marks, boolean orItsFolder) {}

    private final GuardedPaths paths;
    private final Reach reach;
    private final List<Path> folders;
    /** What has been looked up from these folders. A wrapper's words come again in the command that it runs. */
    private Set<Operand> cleared = new HashSet<>();

    CommandGuard(GuardedPaths paths, Subject subject) {
        this.paths = paths;
        this.reach = subject.reach();
        this.folders = new ArrayList<>(subject.workingFolders());
        if (folders.isEmpty()) {
            folders.add(subject.site().cwd());
        }
    }

    boolean isTouched() {
        if (reach.scripts().stream().anyMatch(script -> paths.areSpelledIn(script.text()))) {
            return true;
        }
        for (Invocation invocation : reach.invocations()) {
            List<Word> words = invocation.words();
            // Running Countersign by its path does not change it.
            boolean byPath = words.getFirst().value().contains("/")
                    && !invocation.program().equals(PROGRAM);
            List<Word> operands = words.subList(byPath ? 0 : 1, words.size());
            if (changesHooks(words) || names(operands, !LOOKERS.contains(invocation.program()))) {
                return true;
            }
            if (invocation.program().equals("cd") || invocation.program().equals("pushd")) {
                enter(words.size() == 1 ? Word.literal("~") : words.getLast());
            }
        }
        for (Script script : reach.scripts()) {
            List<Word> others = new ArrayList<>();
            script.redirections().stream()
                    .filter(each -> each.input() == null)
                    .forEach(each -> others.add(each.target()));
            script.commands().forEach(command -> others.addAll(command.assignments()));
            if (names(Braces.expand(others), true)) {
                return true;
            }
        }
        return folders.stream().anyMatch(folder -> paths.holds(folder.toString(), false, false));
    }

    private static boolean changesHooks(List<Word> words) {
        for (int i = 0; i < words.size() - 1; i++) {
            String name = words.get(i).name();
            boolean isProgram =
                    i == 0 ? name.equals(PROGRAM) : name.equals("countersign.jar") || name.equals("countersign.Main");
            if (isProgram) {
                return words.stream()
                        .skip(i + 1L)
                        .anyMatch(word -> OWN_COMMANDS.contains(word.value()) || word.isUnknown());
            }
        }
        return false;
    }

    private boolean names(List<Word> words, boolean orItsFolder) {
        for (Word word : words) {
            if (cleared.add(new Operand(word.value(), word.marks(), orItsFolder)) && names(word, orItsFolder)) {
                return true;
            }
        }
        return false;
    }

    private boolean names(Word word, boolean orItsFolder) {
        Matcher start = PATH_START.matcher(word.value());
        Word operand = start.lookingAt() ? word.slice(start.end(), word.value().length()) : word;
        boolean wild = operand.isUnknown() || operand.hasWildcard();
        String text = paths.expanded(operand, wild);
        Path path = text.startsWith("-") || text.isEmpty() ? null : RealPath.parse(text);
        if (path == null) {
            return false;
        }
        for (Path folder : path.isAbsolute() ? folders.subList(0, 1) : folders) {
            Path tidied = folder.resolve(path).normalize();
            Path real = RealPath.below(folder, path);
            if (paths.holds(tidied.toString(), wild, orItsFolder)
                    || (real != null && !real.equals(tidied) && paths.holds(real.toString(), wild, orItsFolder))) {
                return true;
            }
        }
        return false;
    }

    /** A cd may fail or be undone, so the folders before it still count. */
    private void enter(Word target) {
        Path path = RealPath.parse(paths.expanded(target, false));
        for (Path folder : List.copyOf(folders)) {
            Path next = path == null ? null : RealPath.below(folder, path);
            if (next != null && !folders.contains(next)) {
                folders.add(next);
                cleared = new HashSet<>();
            }
        }
        if (folders.size() > MAX_FOLDERS) {
            folders.subList(1, folders.size() - MAX_FOLDERS + 1).clear();
        }
    }
}

package countersign.policy;

import countersign.call.RealPath;
import countersign.call.Subject;
import countersign.shell.Command;
import countersign.shell.Part;
import countersign.shell.Programs;
import countersign.shell.Redirection;
import countersign.shell.Script;
import countersign.shell.Word;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Checks the parts of a command against the short list of syntax that {@code shell} entries may cover. */
final class Chain {
    private static final int MAX_FOLDERS = 16;
    private static final Set<String> MOVERS = Programs.names("cd pushd popd");
    private static final Set<String> SETTERS =
            Programs.names("export declare typeset local readonly let read mapfile readarray getopts alias");
    /** These builtins evaluate the index in a variable's name, quoted or not. */
    private static final Set<String> INDEXERS = Programs.names("test [ unset wait");

    private final Subject subject;
    /** Where the shell may be now, and wherever it may have stayed because a cd failed or was skipped. */
    private Set<Path> here;

    private final Set<Path> visited;
    private @Nullable String blocked;

    private Chain(Subject subject) {
        this.subject = subject;
        this.here = new HashSet<>(subject.workingFolders());
        this.blocked = obstacle(subject, here);
        // cd takes out ".." from the folder as the shell knows it, which may be through a link.
        if (!subject.call().input().has("dir_path")) {
            here.add(subject.site().cwd().normalize());
        }
        this.visited = new HashSet<>(here);
    }

    /** Each part, with no rule yet. */
    static List<PartCover> of(Subject subject) {
        var chain = new Chain(subject);
        List<PartCover> parts = new ArrayList<>();
        String before = "";
        for (Part part : subject.script().parts()) {
            parts.add(chain.next(part, before));
            before = part.operator();
        }
        return parts;
    }

    /** Why a part is not plain words and harmless redirections; null when it is. */
    static @Nullable String obstacle(@Nullable Command command) {
        if (command == null) {
            return "it holds a compound command";
        }
        for (Redirection redirection : command.redirections()) {
            if (!redirection.isHarmless()) {
                return redirection.input() != null ? "it holds a here-document" : "it redirects to or from a file";
            }
        }
        if (!command.assignments().isEmpty() || setsVariable(command.words())) {
            return "it sets a variable";
        }
        if (command.words().stream().anyMatch(Word::isComputed)) {
            return "it holds a substitution or an expansion";
        }
        return command.words().stream().allMatch(word -> word.value().startsWith("-")) ? "it names no program" : null;
    }

    private static @Nullable String obstacle(Subject subject, Set<Path> folders) {
        if (!subject.inProject(folders)) {
            return Reasons.OUTSIDE;
        }
        if (!subject.isBash()) {
            return "it may run in PowerShell or cmd, which read it differently";
        }
        if (subject.isWidened()) {
            return "the call has a field that may change how it runs";
        }
        Script.Flaw flaw = subject.script().flaw();
        return flaw == null ? null : Reasons.of(flaw);
    }

    private static boolean setsVariable(List<Word> words) {
        if (words.size() < 2) {
            return false;
        }
        String program = words.getFirst().value();
        return SETTERS.contains(program)
                || (program.equals("printf")
                        && (words.get(1).value().startsWith("-v")
                                || words.get(1).isPattern()))
                || (INDEXERS.contains(program)
                        && words.stream().skip(1).anyMatch(word -> word.value().contains("[")));
    }

    private PartCover next(Part part, String before) {
        Command command = part.command();
        String obstacle = blocked != null ? blocked : obstacle(command);
        boolean free = false;
        if (command != null && moves(command.words())) {
            Set<Path> targets = obstacle == null ? targets(command.words()) : Set.of();
            free = !targets.isEmpty() && visited.size() <= MAX_FOLDERS;
            blocked = free || blocked != null ? blocked : "it may leave the project";
            visited.addAll(targets);
            boolean certain = part.operator().equals("&&") && !before.startsWith("|");
            here = certain ? targets : visited;
        } else if (!part.operator().equals("&&")
                && !part.operator().equals("|")
                && !part.operator().equals("|&")) {
            here = visited;
        }
        return new PartCover(part, null, free, obstacle);
    }

    private static boolean moves(List<Word> words) {
        return words.stream()
                .map(Word::value)
                .dropWhile(word ->
                        word.equals("builtin") || word.equals("command") || word.equals("time") || word.startsWith("-"))
                .limit(1)
                .anyMatch(MOVERS::contains);
    }

    /** Where a plain cd may lead; empty unless all of that is inside the project. */
    private Set<Path> targets(List<Word> words) {
        if (words.size() != 2
                || !words.getFirst().value().equals("cd")
                || !words.getLast().isLiteral()
                || words.getLast().value().startsWith("-")) {
            return Set.of();
        }
        Set<Path> targets = new HashSet<>();
        for (Path folder : here) {
            Set<Path> readings = RealPath.readings(folder, words.getLast().value());
            if (!subject.inProject(readings)) {
                return Set.of();
            }
            targets.addAll(readings);
            targets.add(folder.resolve(words.getLast().value()).normalize());
        }
        return targets;
    }
}

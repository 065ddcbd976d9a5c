package countersign.policy;

import countersign.shell.Programs;
import countersign.shell.Script;
import countersign.shell.Word;
import countersign.shell.Wrapper;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Which first words of a command make a sensible prefix, and which leave it free to do anything. */
final class Prefixes {
    /** Whatever stands first, further words can make these run, overwrite or delete anything. */
    private static final Set<String> UNBOUNDED = Programs.names("""
            eval trap alias su sg script find sed awk gawk mawk nawk xargs parallel ssh tmux screen gdb vi vim nvim
            emacs rm dd shred tar rsync sqlite3""");
    /** Not offered, though a person may write such a prefix. */
    private static final Set<String> DRASTIC = Programs.names("""
            sudo doas pkexec runuser env curl wget scp nc chmod chown mv cp ln tee kill pkill killall truncate source .""");
    /** These say nothing until a subcommand follows. */
    private static final Set<String> SUITES = Programs.names("""
            git gh npm pnpm yarn bun deno cargo go make just docker docker-compose podman kubectl helm terraform pip
            pip3 uv pipx poetry conda bundle gem mvn mvnw gradle gradlew dotnet java aws gcloud az brew apt apt-get
            systemctl rustup nix""");
    /** Subcommands that say nothing until another word follows. */
    private static final Set<String> GROUPS = Programs.names("""
            run run-script exec x dlx compose container image volume network system pr issue repo release workflow
            stash remote submodule worktree pip tool mod s3""");
    /** What follows these is a file or a text, however much it looks like a subcommand. */
    static final Set<String> PLAIN = Programs.names("""
            ls cat head tail grep egrep rg wc sort uniq cut tr echo printf pwd which file stat du df diff tree jq date
            mkdir touch basename dirname realpath sleep true false test [ cd pytest nl""");

    private static final Pattern SUBCOMMAND = Pattern.compile("[a-z][a-z0-9:_-]{0,29}");
    private static final Pattern FORCE = Pattern.compile("--force|--hard|-[a-zA-Z]{0,2}[rRfD][a-zA-Z]{0,2}");

    private Prefixes() {}

    /** The words to offer as an allow prefix; empty when there is no sensible one. */
    static List<Word> toAllow(List<Word> words) {
        int length = sensibleLength(words);
        List<Word> prefix = words.subList(0, length);
        boolean drastic = prefix.stream().anyMatch(word -> DRASTIC.contains(word.name()));
        return length == 0 || drastic || runsAnything(prefix) ? List.of() : prefix;
    }

    /** The program, its subcommands, and the options right after them that make git or rm forceful. */
    static List<Word> toRefuse(List<Word> words) {
        int length = Math.max(1, sensibleLength(words));
        boolean forces = Set.of("git", "rm").contains(words.getFirst().name());
        while (forces
                && length < words.size()
                && FORCE.matcher(words.get(length).value()).matches()) {
            length++;
        }
        return words.stream().limit(length).takeWhile(Word::isLiteral).toList();
    }

    /** Whether some further words make a command that starts like this run whatever they say. */
    static boolean runsAnything(List<Word> words) {
        if (words.isEmpty() || words.size() > Script.MAX_DEPTH) {
            return words.isEmpty();
        }
        String program = Spelling.folded(words.getFirst().name());
        if (UNBOUNDED.contains(program)) {
            return true;
        }
        int inner = innerAt(words);
        if (inner > 0) {
            return inner == words.size()
                    || isOption(words.get(inner))
                    || runsAnything(words.subList(inner, words.size()));
        }
        if (isOpenLauncher(words)) {
            return true;
        }
        boolean needsWord = takesScript(program) || SUITES.contains(program);
        if (needsWord && words.size() > 1 && isOption(words.get(1))) {
            return !Set.of("--version", "--help").contains(words.get(1).value());
        }
        return needsWord
                && (words.size() == 1
                        || (words.size() == 2
                                && Set.of("run", "eval").contains(words.get(1).value())));
    }

    private static int sensibleLength(List<Word> all) {
        List<Word> words = all.subList(0, Math.min(all.size(), Script.MAX_DEPTH));
        int inner = innerAt(words);
        if (inner > 0) {
            int rest = inner < words.size() ? sensibleLength(words.subList(inner, words.size())) : 0;
            return rest == 0 ? 0 : inner + rest;
        }
        String program = words.getFirst().name();
        if (isOption(words.getFirst())) {
            return 0;
        }
        if (takesScript(program) && !SUITES.contains(program)) {
            return words.size() > 1 && !isOption(words.get(1)) ? 2 : 0;
        }
        if (PLAIN.contains(program)
                || UNBOUNDED.contains(program)
                || DRASTIC.contains(program)
                || !isSubcommand(words, 1)) {
            return 1;
        }
        boolean group = SUITES.contains(program) && GROUPS.contains(words.get(1).value());
        return group && words.size() > 2 && !isOption(words.get(2)) ? 3 : 2;
    }

    /** Where the command that a wrapper, a package runner or {@code python -m} runs starts; 0 for other programs. */
    private static int innerAt(List<Word> words) {
        String program = Spelling.folded(words.getFirst().name());
        Wrapper wrapper = Wrapper.named(program);
        if (wrapper != null) {
            return wrapper.commandAt(words);
        }
        if (program.startsWith("python")
                && words.size() > 1
                && words.get(1).value().equals("-m")) {
            return 2;
        }
        return isOpenLauncher(words) ? 0 : Programs.launcherLength(words);
    }

    /** Launchers whose next word is a container, a setting or a branch, with any command still to come. */
    private static boolean isOpenLauncher(List<Word> words) {
        return Programs.launcherLength(words) > 0
                && Set.of("docker", "docker-compose", "podman", "kubectl", "git")
                        .contains(words.getFirst().name());
    }

    private static boolean takesScript(String program) {
        return Programs.isShell(program)
                || Programs.isInterpreter(program)
                || program.equals("source")
                || program.equals(".");
    }

    private static boolean isSubcommand(List<Word> words, int at) {
        return at < words.size() && SUBCOMMAND.matcher(words.get(at).source()).matches();
    }

    private static boolean isOption(Word word) {
        return word.value().startsWith("-");
    }
}

package countersign.ui.reading;

import countersign.call.Subject;
import countersign.shell.Command;
import countersign.shell.Invocation;
import countersign.shell.Programs;
import countersign.shell.Reach;
import countersign.shell.Script;
import countersign.shell.Span;
import countersign.shell.Word;
import countersign.shell.Wrapper;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What to notice in a command. These are hints for the eye: no decision rests on them. */
final class ShellFindings {
    /** Each costs a look at the disk. */
    private static final int MAX_PATHS = 2000;

    private static final Set<String> PRIVILEGED = Set.of("sudo", "doas", "su", "pkexec", "run0");
    private static final Set<String> DOWNLOADERS = Set.of("curl", "wget");
    private static final Set<String> EVALUATORS = Set.of("eval", "source", ".");

    private static final Pattern SYSTEM_PROGRAM = Pattern.compile("(/usr(/local)?|/opt/homebrew)?/s?bin/[^/]+");
    private static final String SHORT_OPTIONS = "-(?=[a-zA-Z]++\\z).*";

    private final Subject subject;
    private final Script script;
    private final Callouts findings;

    ShellFindings(Subject subject, Callouts findings) {
        this.subject = subject;
        this.script = subject.script();
        this.findings = findings;
    }

    void find() {
        Reach reach = subject.reach();
        if (script.flaw() != null || reach.pastLimit()) {
            boolean large = script.flaw() == Script.Flaw.TOO_LARGE || reach.pastLimit();
            findings.caution(
                    "Not fully read",
                    large ? "too large or deep, so notes may be missing" : "unusual syntax, so notes may be missing",
                    Callout.NOWHERE);
        }
        reach.invocations().forEach(this::cautions);
        reach.scripts().forEach(this::downloadsRun);
        script.substitutions().forEach(span -> note("Substitution", span));
        reach.scripts().forEach(this::redirections);
        paths(reach);
    }

    private void cautions(Invocation invocation) {
        List<String> words = invocation.words().stream().map(Word::value).toList();
        String program = invocation.program();
        boolean git = program.equals("git");
        if ((program.equals("rm") && any(words, SHORT_OPTIONS + "[rR].*|--recursive"))
                || (program.equals("find") && words.contains("-delete"))
                || (git && words.contains("clean") && any(words, SHORT_OPTIONS + "f.*|--force"))) {
            caution("Recursive delete", invocation.span());
        }
        if (git && words.contains("push") && any(words, SHORT_OPTIONS + "f.*|--force.*|--mirror|\\+.+")) {
            caution("Force push", invocation.span());
        }
        if (PRIVILEGED.contains(program)) {
            caution("Runs with privileges", invocation.span());
        }
    }

    private void redirections(Script within) {
        within.redirections().stream()
                .filter(redirection -> !redirection.isHarmless())
                .forEach(redirection -> findings.add(
                        Callout.Level.NOTE,
                        redirection.writes() ? "Writes to" : "Reads from",
                        redirection.span().of(within.text()),
                        offset(within, redirection.span())));
    }

    /** A script handed to a shell has offsets of its own, which are no places in the listing. */
    private int offset(Script within, Span span) {
        return within.text().equals(script.text()) ? span.start() : Callout.NOWHERE;
    }

    /** A download that is piped, or substituted, into something that runs it. */
    private void downloadsRun(Script within) {
        Set<Span> carrying = new HashSet<>();
        NavigableSet<Integer> downloads = new TreeSet<>();
        for (Command command : within.commands()) {
            boolean download = names(command).anyMatch(DOWNLOADERS::contains);
            if (download) {
                downloads.add(command.span().start());
            }
            if (download || carrying.contains(command.pipedFrom())) {
                carrying.add(command.span());
            }
        }
        for (Command command : within.commands()) {
            Span span = command.span();
            boolean fed = carrying.contains(command.pipedFrom())
                    || !downloads.subSet(span.start(), false, span.end(), false).isEmpty();
            if (fed && runsCode(command)) {
                findings.caution("Runs a download", span.of(within.text()), offset(within, span));
            }
        }
    }

    private static boolean runsCode(Command command) {
        List<String> names = names(command).filter(name -> !name.equals("-")).toList();
        // An interpreter that is given a program of its own only reads the download as data.
        return EVALUATORS.contains(command.program())
                || names.stream().anyMatch(Programs::isShell)
                || (!names.isEmpty()
                        && Programs.isInterpreter(names.getLast())
                        && command.words().stream()
                                .filter(word -> !word.value().equals("-"))
                                .toList()
                                .getLast()
                                .name()
                                .equals(names.getLast()));
    }

    /** The program, or, behind a wrapper such as sudo, any word that may be it. */
    private static Stream<String> names(Command command) {
        return command.words().stream()
                .limit(Wrapper.named(command.program()) == null ? 1 : 8)
                .map(Word::name);
    }

    private void paths(Reach reach) {
        Set<Path> folders = subject.workingFolders();
        Path from = folders.stream().findFirst().orElse(subject.site().cwd());
        boolean inside = subject.inProject(folders);
        if (!inside) {
            findings.caution("Runs outside the project", from.toString(), Callout.NOWHERE);
        }
        Stream<Map.Entry<Word, Integer>> arguments = reach.invocations().stream()
                .flatMap(invocation -> invocation.words().stream()
                        .skip(runsOwnFile(invocation) ? 0 : 1)
                        .map(word -> Map.entry(word, invocation.span().start())));
        Stream<Map.Entry<Word, Integer>> targets = reach.scripts().stream()
                .flatMap(within -> within.redirections().stream()
                        .filter(redirection -> redirection.input() == null)
                        .map(redirection -> Map.entry(redirection.target(), offset(within, redirection.span()))));
        Stream.concat(targets, arguments).limit(MAX_PATHS).forEach(found -> {
            Word word = found.getKey();
            String text = (word.isComputed() ? word.source().replace("\"", "") : word.value())
                    .replaceFirst("^(-[\\w-]*=|\\w+=|@)", "");
            if (text.contains("://") || text.contains("\n")) {
                return;
            }
            if (inside) {
                Places.check(subject, from, text, found.getValue(), findings);
            } else {
                Places.checkCredentials(text, found.getValue(), findings);
            }
        });
    }

    /** A program given by its path may be anything, whatever its name. */
    private static boolean runsOwnFile(Invocation invocation) {
        return invocation.words().stream()
                .limit(1)
                .map(Word::value)
                .anyMatch(path ->
                        path.contains("/") && !SYSTEM_PROGRAM.matcher(path).matches());
    }

    private static boolean any(List<String> words, String pattern) {
        return words.stream().skip(1).anyMatch(Pattern.compile(pattern).asMatchPredicate());
    }

    private void caution(String label, Span span) {
        findings.caution(label, span.of(script.text()), span.start());
    }

    private void note(String label, Span span) {
        findings.add(Callout.Level.NOTE, label, span.of(script.text()), span.start());
    }
}

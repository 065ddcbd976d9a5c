package countersign.policy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import countersign.call.Hints;
import countersign.call.Hosts;
import countersign.call.Subject;
import countersign.call.ToolCall;
import countersign.grant.Entry;
import countersign.grant.Entry.Match;
import countersign.grant.Grant;
import countersign.grant.Scope;
import countersign.grant.Side;
import countersign.shell.Command;
import countersign.shell.Invocation;
import countersign.shell.Programs;
import countersign.shell.Script;
import countersign.shell.Word;
import countersign.shell.Wrapper;
import countersign.text.Secrets;
import countersign.text.Visible;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The entries that an answer stores. The card shows these very objects. */
public final class Proposals {
    private static final int MAX_KEY_BYTES = 4096;
    private static final int MAX_PREVIEW = 300;
    private static final int MAX_PREFIX = 200;
    private static final int MAX_ENTRIES = 8;

    private Proposals() {}

    /** This call and no other. */
    public static Entry exact(Subject subject) {
        ToolCall call = subject.call();
        String key = call.keys().call();
        if (key.length() > MAX_KEY_BYTES
                || key.getBytes(UTF_8).length > MAX_KEY_BYTES
                || !Secrets.mask(call.effectiveInput()).equals(call.effectiveInput())) {
            return Entry.of(Entry.Type.CALL, Match.SHA256, call.digest());
        }
        List<Word> words = plainWords(subject);
        return words.isEmpty()
                ? Entry.of(Entry.Type.CALL, Match.EXACT, key)
                : Entry.of(Entry.Type.SHELL, Match.EXACT, Spelling.written(words));
    }

    public static Entry wholeTool(Subject subject) {
        return Entry.toolOf(subject.call(), null);
    }

    /** What the Similar width adds to these rules so that they cover the call; empty when it is not offered. */
    public static List<Entry> similar(Subject subject, List<RuleSet> layers) {
        var coverage = new Coverage(subject, layers, Coverage.searchFor(subject));
        List<Entry> entries;
        if (subject.isShell()) {
            entries = prefixes(subject, coverage.parts());
        } else if (!subject.edit().paths().isEmpty() || subject.edit().doubtful()) {
            entries = folders(subject, coverage);
        } else {
            Hosts hosts = subject.hosts();
            entries = hosts.doubtful() || hosts.names().size() != 1
                    ? List.of()
                    : List.of(Entry.toolOf(
                            subject.call(), hosts.names().iterator().next()));
        }
        return entries.size() > MAX_ENTRIES ? List.of() : entries;
    }

    /** The wider form of a denial: a prefix for each command that does the work, past wrappers and helpers like tail. */
    public static List<Entry> refusalPrefix(Subject subject) {
        List<Invocation> all = subject.reach().invocations();
        List<Entry> entries = refusals(all.stream().filter(Proposals::doesTheWork));
        return entries.isEmpty()
                ? refusals(all.stream()
                        .filter(each -> !each.program().equals("cd"))
                        .limit(1))
                : entries;
    }

    /** Whether, as an allow, the entry is so wide that it lets an agent do whatever it likes. */
    public static boolean runsAnything(Entry entry) {
        String pattern = entry.pattern();
        return switch (entry.type()) {
            case SHELL ->
                switch (entry.matcher()) {
                    case PREFIX -> Prefixes.runsAnything(Script.words(pattern));
                    case GLOB -> pattern.contains("*") && Prefixes.runsAnything(Script.words(Glob.head(pattern)));
                    case REGEXP -> {
                        String head = TextRule.regexpHead(pattern);
                        yield !pattern.equals("^" + head + "$") && Prefixes.runsAnything(Script.words(head));
                    }
                    default -> false;
                };
            case TOOL -> entry.matcher() == Match.EXACT && entry.host() == null && ToolCall.isShellTool(pattern);
            case PATH -> pattern.matches("/+|/root/?|/(home|Users)(/[^/]+)?/?");
            case MCP_TOOL, CALL -> false;
        };
    }

    /** The grant to store for one of these entries, with the call's annotations and, for a digest, a masked preview. */
    public static Grant grant(Entry entry, Subject subject, Side side, Scope scope, Instant at) {
        ToolCall call = subject.call();
        Grant grant = Grant.of(entry, scope, at);
        if (entry.matcher() == Match.SHA256 && entry.pattern().equals(call.digest())) {
            String gist =
                    call.withInput(Secrets.maskedStart(call.effectiveInput())).gist();
            grant = grant.withPreview(Visible.shorten(call.name() + ": " + gist, MAX_PREVIEW));
        }
        Hints annotations = call.annotations();
        return annotations == null || side != Side.ALLOW ? grant : grant.withAnnotations(annotations);
    }

    /** The words of a call that is one plain command and nothing else; empty for any other. */
    private static List<Word> plainWords(Subject subject) {
        Script script = subject.script();
        if (!subject.isBash()
                || subject.call().effectiveInput().size() != 1
                || script.flaw() != null
                || script.parts().size() != 1) {
            return List.of();
        }
        return Chain.obstacle(script.parts().getFirst().command()) == null ? Script.words(script.text()) : List.of();
    }

    private static List<Entry> prefixes(Subject subject, List<PartCover> parts) {
        Set<Entry> entries = new LinkedHashSet<>();
        for (PartCover cover : parts) {
            if (cover.isCovered()) {
                continue;
            }
            Command command = cover.part().command();
            if (command == null
                    || cover.obstacle() != null
                    || !command.words().stream().allMatch(Word::isLiteral)) {
                return List.of();
            }
            List<Word> prefix = Prefixes.toAllow(command.words());
            if (!canStore(prefix, command.words())) {
                return List.of();
            }
            entries.add(Entry.of(Entry.Type.SHELL, Match.PREFIX, Spelling.strict(prefix)));
        }
        return subject.script().flaw() == null ? List.copyOf(entries) : List.of();
    }

    private static List<Entry> folders(Subject subject, Coverage coverage) {
        // Sorted, a folder comes before those inside it.
        SortedSet<Path> parents = new TreeSet<>();
        for (Path place : subject.edit().places(subject.site().cwd())) {
            if (coverage.place(place) == null) {
                parents.add(requireNonNullElse(place.getParent(), place));
            }
        }
        List<Path> outermost = new ArrayList<>();
        for (Path folder : parents) {
            if (outermost.size() <= MAX_ENTRIES && outermost.stream().noneMatch(folder::startsWith)) {
                outermost.add(folder);
            }
        }
        Path project = subject.site().project();
        List<Entry> entries = outermost.stream()
                .map(folder -> Entry.of(Entry.Type.PATH, Match.SUBTREE, folder.toString()))
                .toList();
        boolean tooWide = outermost.stream().anyMatch(folder -> project.startsWith(folder) && !project.equals(folder))
                || entries.stream().anyMatch(Proposals::runsAnything);
        return tooWide ? List.of() : entries;
    }

    private static boolean doesTheWork(Invocation invocation) {
        String program = invocation.program();
        boolean optionsFirst = invocation.words().size() > 2
                && invocation.words().get(1).value().startsWith("-");
        return !Prefixes.PLAIN.contains(program)
                && Wrapper.named(program) == null
                && !Programs.isShell(program)
                && !program.equals("eval")
                && !(program.equals("git") && optionsFirst);
    }

    private static List<Entry> refusals(Stream<Invocation> invocations) {
        return invocations
                .map(Invocation::words)
                .filter(words -> canStore(Prefixes.toRefuse(words), words))
                .map(words -> Entry.of(Entry.Type.SHELL, Match.PREFIX, Spelling.strict(Prefixes.toRefuse(words))))
                .distinct()
                .limit(MAX_ENTRIES)
                .toList();
    }

    /** Some secrets are known only by the words around them, so the whole command is masked. */
    private static boolean canStore(List<Word> prefix, List<Word> words) {
        String text = Spelling.strict(prefix);
        return !prefix.isEmpty()
                && text.length() <= MAX_PREFIX
                && Secrets.maskedStart(Spelling.strict(words), MAX_PREFIX).startsWith(text);
    }
}

package countersign.advice;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import countersign.call.Hints;
import countersign.call.KnownAgents;
import countersign.call.Subject;
import countersign.call.Tool;
import countersign.call.ToolCall;
import countersign.effect.EffectKind;
import countersign.grant.Entry;
import countersign.grant.Entry.Match;
import countersign.grant.Grant;
import countersign.grant.Scope;
import countersign.grant.Side;
import countersign.policy.Entries;
import countersign.policy.command.Spelling;
import countersign.policy.index.TextRule;
import countersign.shell.Command;
import countersign.shell.Script;
import countersign.shell.Word;
import countersign.text.Glob;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

/** The entries that an answer stores. The card shows these very objects. */
public final class Proposals {
    private static final int MAX_KEY_BYTES = 4096;

    private Proposals() {}

    /** This call and no other. */
    public static Entry exact(Subject subject) {
        ToolCall call = subject.call();
        String key = call.keys().call();
        if (key.length() > MAX_KEY_BYTES
                || key.getBytes(UTF_8).length > MAX_KEY_BYTES
                || Entries.holdsSecret(subject)) {
            return Entry.of(Entry.Type.CALL, Match.SHA256, subject.digest());
        }
        List<Word> words = plainWords(subject);
        return words.isEmpty()
                ? Entry.of(Entry.Type.CALL, Match.EXACT, key)
                : Entry.of(Entry.Type.SHELL, Match.EXACT, Spelling.written(words));
    }

    public static Entry wholeTool(Subject subject) {
        return Entry.toolOf(subject.call(), null);
    }

    /** Whether, as an allow, the entry is so wide that it lets an agent do whatever it likes. */
    public static boolean runsAnything(Entry entry) {
        String pattern = entry.pattern();
        return switch (entry.type()) {
            case SHELL ->
                switch (entry.matcher()) {
                    case PREFIX -> Prefixes.runsAnything(pattern, false);
                    case GLOB -> pattern.contains("*") && Prefixes.runsAnything(Glob.head(pattern), true);
                    case REGEXP -> {
                        String head = TextRule.regexpHead(pattern);
                        yield !pattern.equals("^" + head + "$") && Prefixes.runsAnything(head, true);
                    }
                    default -> false;
                };
            case TOOL ->
                entry.host() == null
                        && (isWholeShell(entry)
                                || Stream.of(Tool.Job.values())
                                        .filter(Tool.Job::changesFiles)
                                        .flatMap(job -> KnownAgents.toolsThat(job).stream())
                                        .anyMatch(name ->
                                                Entries.subsumes(entry, Entry.of(Entry.Type.TOOL, Match.EXACT, name))));
            case EFFECT ->
                entry.effect() == EffectKind.RUN
                        || (entry.effect() != EffectKind.READ
                                && entry.path() != null
                                && isAllOfAHome(Glob.head(requireNonNull(entry.path()))));
            case PATH -> isAllOfAHome(pattern);
            case MCP_TOOL, CALL -> false;
        };
    }

    public static boolean isWholeShell(Entry entry) {
        Tool tool = entry.type() == Entry.Type.TOOL && entry.matcher() == Match.EXACT && entry.host() == null
                ? KnownAgents.tool(entry.pattern())
                : null;
        return tool != null && tool.job().runsCommands();
    }

    /** The grant to store for one of these entries, with the call's annotations and, for a digest, a masked preview. */
    public static Grant grant(Entry entry, Subject subject, Side side, Scope scope, Instant at) {
        ToolCall call = subject.call();
        Grant grant = Grant.of(entry, scope, at);
        if (entry.matcher() == Match.SHA256 && entry.pattern().equals(subject.digest())) {
            grant = grant.withPreview(Entries.preview(subject));
        }
        Hints annotations = call.annotations();
        return annotations == null || side != Side.ALLOW ? grant : grant.withAnnotations(annotations);
    }

    private static boolean isAllOfAHome(String folder) {
        return folder.matches("/+|~/?|/root/?|/(home|Users)(/[^/]+)?/?");
    }

    /** The words of a call that is one plain command and nothing else; empty for any other. */
    private static List<Word> plainWords(Subject subject) {
        Script script = subject.script();
        boolean plain = subject.isBash()
                && subject.call().effectiveInput().size() == 1
                && script.flaw() == null
                && script.parts().size() == 1
                && !script.parts().getFirst().prefixed()
                && script.parts().getFirst().node() instanceof Command command
                && command.assignments().isEmpty()
                && command.words().stream().noneMatch(Word::isComputed);
        return plain ? Script.words(script.text()) : List.of();
    }
}

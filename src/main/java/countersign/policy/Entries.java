package countersign.policy;

import countersign.call.McpTool;
import countersign.call.RealPath;
import countersign.call.Site;
import countersign.call.Subject;
import countersign.call.ToolCall;
import countersign.effect.CallSecrets;
import countersign.effect.Effects;
import countersign.effect.place.PathGlob;
import countersign.grant.Entry;
import countersign.grant.Entry.Match;
import countersign.grant.Side;
import countersign.policy.command.Spelling;
import countersign.policy.index.EffectIndex;
import countersign.shell.Script;
import countersign.shell.Word;
import countersign.text.BadInput;
import countersign.text.Glob;
import countersign.text.Json;
import countersign.text.Secrets;
import countersign.text.Visible;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** What can be said of entries without a call. */
public final class Entries {
    static final Site NOWHERE = new Site(
            Path.of("/no-project").toAbsolutePath(),
            List.of(Path.of("/no-project").toAbsolutePath()));

    static final int MAX_PREVIEW = 300;

    private Entries() {}

    /** Whether the call's exact key must not be stored. */
    public static boolean holdsSecret(Subject subject) {
        return holdsSecret(Effects.of(subject, System.getenv()));
    }

    /** For a call that has been read already. */
    static boolean holdsSecret(Effects effects) {
        ToolCall call = effects.subject().call();
        return !Secrets.mask(call.effectiveInput()).equals(call.effectiveInput())
                || !CallSecrets.mask(effects).equals(call.input());
    }

    /** The masked call, which stands beside a digest. */
    public static String preview(Subject subject) {
        ToolCall call = subject.call();
        String gist = call.withInput(Secrets.maskedStart(
                        call.withInput(CallSecrets.mask(subject)).effectiveInput()))
                .gist();
        return Visible.shorten(call.name() + ": " + gist, MAX_PREVIEW);
    }

    /** The call that an entry names, if it names one definite call. */
    public static Optional<ToolCall> example(Entry entry) {
        String pattern = entry.pattern();
        if (entry.matcher() != Match.EXACT) {
            return Optional.empty();
        }
        if (entry.type() == Entry.Type.SHELL) {
            return Optional.of(ToolCall.ofCommand(pattern));
        }
        if (entry.type() != Entry.Type.CALL) {
            return Optional.empty();
        }
        // A tool's name may hold colons, though hardly many.
        int colon = pattern.indexOf(':');
        for (int tries = 0; colon > 0 && tries < 8; tries++, colon = pattern.indexOf(':', colon + 1)) {
            Optional<ToolCall> call = callAt(pattern, colon);
            if (call.isPresent()) {
                return call;
            }
        }
        return Optional.empty();
    }

    /** Throws {@link BadInput} for a typed entry that would put a secret on disk, or could never match. */
    public static void checkStorable(Entry entry, Side side) {
        if (entry.matcher() != Match.SHA256 && !Secrets.mask(entry.pattern()).equals(entry.pattern())) {
            throw new BadInput(
                    "That pattern holds a secret, which is never stored. Leave it out, or grant the exact call from its card.");
        }
        Mistakes.in(entry, side).ifPresent(mistake -> {
            throw new BadInput("That would never match: " + mistake + ".");
        });
    }

    /** Whether the first entry matches every call that the second does. A yes is certain; a no may not be. */
    public static boolean subsumes(Entry wider, Entry narrower) {
        if (wider.equals(narrower)) {
            return true;
        }

        if (narrower.type() == Entry.Type.CALL) {
            return example(narrower).filter(call -> covers(wider, call)).isPresent();
        }
        return wider.type() == narrower.type()
                && switch (wider.type()) {
                    case SHELL -> subsumesCommands(wider, narrower);
                    case TOOL, MCP_TOOL -> subsumesTools(wider, narrower);
                    case PATH -> {
                        Path outer = RealPath.parse(wider.pattern());
                        Path inner = RealPath.parse(narrower.pattern());
                        yield wider.matcher() == narrower.matcher()
                                && outer != null
                                && inner != null
                                && inner.normalize().startsWith(outer.normalize());
                    }
                    case EFFECT -> subsumesEffect(wider, narrower);
                    case CALL -> false;
                };
    }

    /** As an allow, a prefix stops at a danger that its own words lack, and at a command that it does not name. */
    static boolean stopsShortOf(Entry prefix, Entry narrower) {
        String command = narrower.type() == Entry.Type.SHELL
                ? narrower.pattern()
                : example(narrower).map(ToolCall::command).orElse("");
        if (prefix.matcher() != Match.PREFIX) {
            return false;
        }
        Effects own = alone(prefix.pattern());
        Effects whole = alone(command);
        return whole.allSteps().size() > own.allSteps().size()
                || whole.list().stream()
                        .anyMatch(effect ->
                                effect.kind().isDanger() && !own.list().contains(effect));
    }

    /** What the first words of a command do in a project of which nothing is known. */
    public static Effects alone(String words) {
        return Effects.ofPrefix(words, NOWHERE, Map.of("HOME", "/no-home"));
    }

    private static boolean subsumesEffect(Entry wider, Entry narrower) {
        String path = wider.path();
        String inner = narrower.path();
        boolean relative = inner == null || EffectIndex.anchorOf(inner).equals(".");
        boolean places = path == null
                ? relative
                : inner != null
                        && EffectIndex.anchorOf(path).equals(EffectIndex.anchorOf(inner))
                        && PathGlob.of(path).holds(PathGlob.of(inner).names());
        return wider.pattern().equals(narrower.pattern())
                && places
                && (wider.host() == null || (narrower.host() != null && Glob.matches(wider.host(), narrower.host())));
    }

    private static Optional<ToolCall> callAt(String key, int colon) {
        try {
            return Optional.of(new ToolCall(key.substring(0, colon), Json.parse(key.substring(colon + 1))))
                    .filter(call -> call.keys().call().equals(key));
        } catch (BadInput e) {
            return Optional.empty();
        }
    }

    private static boolean covers(Entry entry, ToolCall call) {
        String command = call.command();
        return switch (entry.type()) {
            case CALL -> entry.matcher() == Match.SHA256 && entry.pattern().equals(call.digest());
            case TOOL, MCP_TOOL -> subsumes(entry, Entry.toolOf(call, null));
            case SHELL ->
                command != null
                        && call.input().size() == 1
                        && subsumesCommands(entry, Entry.of(Entry.Type.SHELL, Match.EXACT, command));
            case PATH, EFFECT -> false;
        };
    }

    private static boolean subsumesCommands(Entry wider, Entry narrower) {
        if (narrower.matcher() == Match.GLOB) {
            return wider.matcher() == Match.GLOB && Glob.matches(wider.pattern(), narrower.pattern());
        }
        List<Word> words = narrower.matcher() == Match.REGEXP ? List.of() : Script.words(narrower.pattern());
        String inner = Spelling.strict(words);
        String outer = Spelling.strict(wider.pattern());
        boolean exact = narrower.matcher() == Match.EXACT;
        boolean literal = words.stream().allMatch(Word::isLiteral);
        return !words.isEmpty()
                && switch (wider.matcher()) {
                    case EXACT -> exact && inner.equals(outer);
                    case PREFIX -> inner.equals(outer) || (literal && outer != null && inner.startsWith(outer + " "));
                    case GLOB ->
                        literal
                                && Glob.matches(wider.pattern(), inner)
                                && (exact || wider.pattern().endsWith("*"));
                    default -> false;
                };
    }

    private static boolean subsumesTools(Entry wider, Entry narrower) {
        String name = narrower.pattern();
        boolean onlyByName =
                narrower.type() == Entry.Type.TOOL && (ToolCall.isShellTool(name) || McpTool.parse(name) != null);
        boolean places = (wider.host() == null || wider.host().equals(narrower.host()))
                && (Entry.ANY_SERVER.equals(wider.server()) || Objects.equals(wider.server(), narrower.server()));
        return places
                && switch (wider.matcher()) {
                    case EXACT ->
                        narrower.matcher() == Match.EXACT && wider.pattern().equals(name);
                    case GLOB ->
                        !onlyByName
                                && (wider.pattern().equals("*")
                                        || ((narrower.matcher() == Match.EXACT || narrower.matcher() == Match.GLOB)
                                                && Glob.matches(wider.pattern(), name)));
                    case HINT ->
                        narrower.hints().entrySet().containsAll(wider.hints().entrySet());
                    default -> false;
                };
    }
}

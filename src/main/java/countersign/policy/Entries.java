package countersign.policy;

import countersign.call.McpTool;
import countersign.call.RealPath;
import countersign.call.ToolCall;
import countersign.grant.Entry;
import countersign.grant.Entry.Match;
import countersign.shell.Script;
import countersign.shell.Word;
import countersign.text.BadInput;
import countersign.text.Json;
import countersign.text.Secrets;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** What can be said of entries without a call. */
public final class Entries {
    private Entries() {}

    /** The call that an entry names, if it names one definite call. */
    public static Optional<ToolCall> example(Entry entry) {
        String pattern = entry.pattern();
        if (entry.matcher() != Match.EXACT) {
            return Optional.empty();
        }
        if (entry.type() == Entry.Type.SHELL) {
            return Optional.of(new ToolCall("Bash", Json.object().put("command", pattern)));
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

    /** Throws {@link BadInput} for a typed entry that would put a secret on disk. */
    public static void checkStorable(Entry entry) {
        if (entry.matcher() != Match.SHA256 && !Secrets.mask(entry.pattern()).equals(entry.pattern())) {
            throw new BadInput(
                    "That pattern holds a secret, which is never stored. Leave it out, or grant the exact call from its card.");
        }
        if (entry.type() == Entry.Type.CALL
                && entry.matcher() == Match.EXACT
                && example(entry).isEmpty()) {
            throw new BadInput(
                    "That is no call's exact key, so it would never match. A key is the tool's name, a colon and its input as JSON, with sorted fields and no spaces.");
        }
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
                        yield outer != null
                                && inner != null
                                && inner.normalize().startsWith(outer.normalize());
                    }
                    case CALL -> false;
                };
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
            case PATH -> false;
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

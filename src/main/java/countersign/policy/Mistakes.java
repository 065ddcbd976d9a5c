package countersign.policy;

import static java.util.Objects.requireNonNull;

import countersign.call.Hosts;
import countersign.call.KnownAgents;
import countersign.call.McpTool;
import countersign.call.Tool;
import countersign.call.ToolCall;
import countersign.effect.EffectKind;
import countersign.effect.program.Role;
import countersign.effect.program.Usage;
import countersign.grant.Entry;
import countersign.grant.Entry.Match;
import countersign.grant.Side;
import countersign.policy.command.Spelling;
import countersign.shell.Script;
import countersign.shell.Word;
import countersign.text.Glob;
import countersign.text.Secrets;
import countersign.text.Visible;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Entries that are well formed but can never match, with the spelling that works. */
public final class Mistakes {

    private static final Pattern AGENTS_RULE = Pattern.compile("(\\w++)\\((.*)\\)", Pattern.DOTALL);
    private static final Pattern NO_GLOB = Pattern.compile("(^|/)\\.\\.(/|$)|^\\$|^~[^/]|\\{.*,.*}|\\?");

    private Mistakes() {}

    /** The end of a sentence; empty for an entry that can match. */
    public static Optional<String> in(Entry entry, Side side) {
        String mistake = switch (entry.type()) {
            case SHELL -> inCommand(entry, side);
            case TOOL -> inTool(entry, side);
            case MCP_TOOL -> inMcpTool(entry);
            case CALL ->
                entry.matcher() == Match.EXACT && Entries.example(entry).isEmpty()
                        ? "that is no call's exact key. A key is the tool's name, a colon and its input as JSON, with sorted fields and no spaces"
                        : null;
            case PATH -> inFolder(entry, side);
            case EFFECT -> inEffect(entry, side);
        };
        return Optional.ofNullable(mistake).or(() -> Optional.ofNullable(inHost(entry)));
    }

    /** A sentence that names the rule. A card makes allow keys by the thousand, and makes them right, so they are not parsed again. */
    static Optional<String> describe(Rule rule) {
        return rule.side() == Side.ALLOW && rule.entry().type() == Entry.Type.CALL && rule.grant() != null
                ? Optional.empty()
                : in(rule.entry(), rule.side())
                        .map(mistake -> "T" + Reasons.name(rule).substring(1) + " can never match: "
                                + Secrets.mask(mistake) + ".");
    }

    private static @Nullable String inCommand(Entry entry, Side side) {
        String pattern = entry.pattern().strip();
        if (entry.matcher() == Match.REGEXP || Spelling.isSimple(pattern)) {
            return null;
        }
        Matcher wrapped = AGENTS_RULE.matcher(pattern);
        if (wrapped.matches() && ToolCall.isShellTool(wrapped.group(1))) {
            return "write only the command, as " + prefix(wrapped.group(2));
        }
        if (entry.matcher() == Match.GLOB) {
            return pattern.matches("(?s)(git|npm|gh|docker|cargo|go|kubectl) [a-z]++:\\*|\\w++:\\*")
                    ? "a colon is not special; use " + prefix(pattern)
                    : null;
        }
        if (entry.matcher() == Match.PREFIX
                && (pattern.endsWith(":*") || (pattern.endsWith("*") && !endsInPaths(pattern)))) {
            return "a prefix already covers further words, and its star is the shell's own; use " + prefix(pattern)
                    + ", or the glob matcher";
        }
        if (pattern.startsWith("^") || pattern.endsWith(" ...") || pattern.endsWith("…") || hasStrayStar(pattern)) {
            return "its words are compared as they stand; leave out what stands for other words, or use the glob or regexp matcher";
        }
        return side == Side.ALLOW && Spelling.strict(entry.pattern()) == null
                ? "it must be the words of one command, without operators, redirections or variables; use an entry for each command, or a call entry"
                : null;
    }

    /** Whether a star stands where no name of a file could: in the program's name, or for a subcommand or a remote. */
    private static boolean hasStrayStar(String pattern) {
        List<Word> words = Script.words(pattern);
        Usage usage = Usage.ofPattern(words);
        if (usage == null) {
            return !words.isEmpty() && words.getFirst().bare('*', 0) == 0;
        }
        return usage.uses().stream()
                .anyMatch(use -> use.word().value().equals("*")
                        && use.word().hasWildcard()
                        && (use.role() == Role.REPOSITORY
                                || (usage.hasUnknownOperands() && use.at() == usage.named())));
    }

    /** Whether the last word is a wildcard for files, as in {@code rm -rf *}, or its star is quoted. */
    private static boolean endsInPaths(String pattern) {
        List<Word> words = Script.words(pattern);
        if (words.isEmpty()
                || !words.getLast().hasWildcard()
                || words.getLast().value().contains("/")) {
            return true;
        }
        Usage usage = Usage.ofPattern(words);
        return usage != null
                && usage.uses().stream()
                        .filter(use -> use.at() == words.size() - 1)
                        .limit(1)
                        .anyMatch(use -> use.role().isPath());
    }

    private static @Nullable String inTool(Entry entry, Side side) {
        String name = entry.pattern();
        Matcher wrapped = AGENTS_RULE.matcher(name);
        Tool tool = entry.matcher() != Match.REGEXP && wrapped.matches() ? KnownAgents.tool(wrapped.group(1)) : null;
        if (tool != null) {
            return "a tool entry takes only the tool's name; use "
                    + (tool.job().runsCommands()
                            ? prefix(wrapped.group(2))
                            : "an effect entry "
                                    + (tool.job() == Tool.Job.FETCH
                                            ? "for fetch with a \"host\""
                                            : "for " + (tool.job().changesFiles() ? "write" : "read")
                                                    + " with a \"path\""));
        }
        if (name.replace("^", "").startsWith("mcp__")
                && (entry.matcher() != Match.EXACT || name.endsWith("*") || McpTool.parse(name) == null)) {
            return "a tool entry reaches an MCP tool only by its full name; use an mcpTool entry with its \"server\" and the glob *";
        }
        if (entry.matcher() == Match.EXACT
                && side == Side.ALLOW
                && entry.host() != null
                && ToolCall.isShellTool(name)) {
            return "a command can reach hosts that it does not name; use an effect entry for fetch with that host";
        }
        return inName(entry);
    }

    private static @Nullable String inMcpTool(Entry entry) {
        String server = requireNonNull(entry.server());
        if (server.length() > 1 && server.contains("*")) {
            return "\"server\" is one name, or * alone";
        }
        return server.startsWith("mcp__") || entry.pattern().startsWith("mcp__" + server + "__")
                ? "the server and the tool are named without mcp__"
                : inName(entry);
    }

    private static @Nullable String inName(Entry entry) {
        if (entry.matcher() == Match.EXACT && entry.pattern().endsWith("*")) {
            return "the exact matcher has no wildcard; use the glob matcher";
        }
        return entry.matcher() == Match.EXACT
                        && KnownAgents.tool(entry.pattern().strip()) != null
                        && KnownAgents.tool(entry.pattern()) == null
                ? "the name has a space around it"
                : null;
    }

    private static @Nullable String inFolder(Entry entry, Side side) {
        if (entry.matcher() == Match.PROJECT && side != Side.ALLOW) {
            return "only an allow makes a folder part of the project; use the subtree matcher";
        }
        String folder = entry.pattern();
        return folder.endsWith("*") || folder.contains("/*")
                ? "a folder has no wildcards, and covers all below it; use "
                        + Visible.line(Glob.head(folder).replaceFirst("(?<=.)/$", ""), 200)
                        + ", or an effect entry for write with a \"path\""
                : null;
    }

    private static @Nullable String inEffect(Entry entry, Side side) {
        String path = entry.path();
        if (side == Side.ALLOW && entry.effect().isDanger()) {
            return "a danger can only be refused or escalated; allow the exact call, or a prefix that spells it out";
        }
        if (entry.host() != null && entry.effect() != EffectKind.FETCH) {
            return "only fetch has a \"host\"";
        }
        if (path != null && !entry.effect().hasPlace()) {
            return entry.pattern() + " has no \"path\"";
        }
        return path != null && NO_GLOB.matcher(path).find()
                ? "a path starts with /, ~/ or a name in the project, has no .., and its only wildcards are * and **"
                : null;
    }

    private static @Nullable String inHost(Entry entry) {
        String host = entry.host();
        if (host == null) {
            return null;
        }
        boolean wild = host.startsWith("*.");
        String name = wild ? host.substring(2) : host;
        if (name.contains("*") || Hosts.canonical(name) == null) {
            return "a host is a bare name such as docs.example.com, with no scheme, port or path";
        }
        return wild && entry.type() != Entry.Type.EFFECT
                ? "a tool's host has no wildcard; use an effect entry for fetch with that host"
                : null;
    }

    private static String prefix(String pattern) {
        return "the shell prefix \"" + Visible.line(pattern.replaceFirst("[ :]?\\*$", ""), 100) + "\"";
    }
}

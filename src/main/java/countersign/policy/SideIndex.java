package countersign.policy;

import countersign.call.RealPath;
import countersign.call.ToolCall;
import countersign.grant.Entry;
import countersign.grant.Entry.Match;
import countersign.grant.Side;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The rules of one side of a {@link RuleSet}, filed by what they are about. Filled once, then only read. */
final class SideIndex {
    final ToolIndex tools;
    /** Allow rules by their words; refusals by each loose spelling, in lower case. */
    final TextIndex commands = new TextIndex();
    /** Apart from the others, because a regexp minds case on either side. */
    final TextIndex commandRegexps = new TextIndex();
    /** Empty for allow rules. */
    final Rearrangements rearrangements = new Rearrangements();

    private final Side side;
    private final Map<String, List<Rule>> keys = new HashMap<>();
    private final Map<String, List<Rule>> digests = new HashMap<>();
    private final Map<Path, List<Rule>> folders = new HashMap<>();
    private final List<Rule> aboutCommands = new ArrayList<>();

    SideIndex(Side side, List<Rule> rules) {
        this.side = side;
        this.tools = new ToolIndex(side);
        for (Rule rule : rules) {
            if (rule.side() == side) {
                switch (rule.entry().type()) {
                    case SHELL ->
                        addCommand(rule, rule.entry().matcher(), rule.entry().pattern());
                    case TOOL, MCP_TOOL -> tools.add(rule);
                    case CALL -> addCall(rule);
                    case PATH -> addFolder(rule);
                }
            }
        }
    }

    /** Any one rule about shell commands; null when there is none. */
    @Nullable
    Rule anyCommand() {
        return aboutCommands.isEmpty() ? null : aboutCommands.getFirst();
    }

    @Nullable
    Rule anyFolder() {
        return folders.isEmpty() ? null : folders.values().iterator().next().getFirst();
    }

    boolean hasCalls() {
        return !keys.isEmpty() || hasDigests();
    }

    boolean hasDigests() {
        return !digests.isEmpty();
    }

    @Nullable
    Rule call(ToolCall call, Search search) {
        Rule found = search.first(keys.get(call.keys().call()));
        return found != null || digests.isEmpty() ? found : search.first(digests.get(call.digest()));
    }

    /** The rule of the nearest folder that is or holds the path. */
    @Nullable
    Rule folder(Path path, Search search) {
        Rule found = null;
        for (Path folder = path; folder != null && found == null; folder = folder.getParent()) {
            found = search.first(folders.get(folder));
        }
        return found;
    }

    private void addCommand(Rule rule, Match matcher, String pattern) {
        aboutCommands.add(rule);
        if (matcher == Match.REGEXP) {
            commandRegexps.add(rule, matcher, pattern);
        } else if (side != Side.ALLOW) {
            Spelling.loose(pattern).forEach(form -> commands.add(rule, matcher, form));
            if (matcher == Match.PREFIX) {
                rearrangements.add(rule);
            }
        } else {
            String words = matcher == Match.GLOB ? pattern : Spelling.strict(pattern);
            if (words != null) {
                commands.add(rule, matcher, words);
            }
        }
    }

    private void addCall(Rule rule) {
        Entry entry = rule.entry();
        file(entry.matcher() == Match.EXACT ? keys : digests, entry.pattern(), rule);
        // A refused command is refused in whichever shell tool it comes.
        if (side != Side.ALLOW
                && ToolCall.isShellTool(
                        entry.pattern().substring(0, Math.max(0, entry.pattern().indexOf(':'))))) {
            Entries.example(entry).map(ToolCall::command).ifPresent(command -> addCommand(rule, Match.EXACT, command));
        }
    }

    /** An allowed folder is taken as written: were it resolved, swapping it for a link would move the grant. */
    private void addFolder(Rule rule) {
        Path folder = RealPath.parse(rule.entry().pattern());
        if (folder == null || !folder.isAbsolute()) {
            return;
        }
        file(folders, folder.normalize(), rule);
        Path real = side == Side.ALLOW ? null : RealPath.of(folder);
        if (real != null && !real.equals(folder)) {
            file(folders, real, rule);
        }
    }

    private static <K> void file(Map<K, List<Rule>> index, K key, Rule rule) {
        index.computeIfAbsent(key, absent -> new ArrayList<>(1)).add(rule);
    }
}

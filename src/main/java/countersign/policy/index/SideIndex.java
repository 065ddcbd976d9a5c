package countersign.policy.index;

import countersign.call.DigestKey;
import countersign.call.RealPath;
import countersign.call.Subject;
import countersign.call.ToolCall;
import countersign.grant.Entry;
import countersign.grant.Entry.Match;
import countersign.grant.Side;
import countersign.policy.Entries;
import countersign.policy.OldSecrets;
import countersign.policy.Rule;
import countersign.policy.RuleSet;
import countersign.policy.command.Spelling;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The rules of one side of a {@link RuleSet}, filed by what they are about. Filled once, then only read. */
public final class SideIndex {
    public final ToolIndex tools;
    /** Allow rules by their words; refusals by each loose spelling, in lower case. */
    public final TextIndex commands = new TextIndex();
    /** Apart from the others, because a regexp minds case on either side. */
    public final TextIndex commandRegexps = new TextIndex();
    /** Empty for allow rules. */
    public final MeaningIndex meanings = new MeaningIndex();

    public final DigestedCommands digested = new DigestedCommands();

    public final EffectIndex effects;

    private final Side side;
    private final Map<String, List<Rule>> keys = new HashMap<>();
    private final Map<String, List<Rule>> digests = new HashMap<>();
    private final List<Rule> keyed = new ArrayList<>();
    private final Map<Path, List<Rule>> folders = new HashMap<>();
    private final Map<Path, List<Rule>> joined = new HashMap<>();
    private final List<Rule> aboutCommands = new ArrayList<>();

    public SideIndex(Side side, List<Rule> rules) {
        this.side = side;
        this.tools = new ToolIndex(side);
        this.effects = new EffectIndex(side);
        for (Rule rule : rules) {
            if (rule.side() == side) {
                switch (rule.entry().type()) {
                    case SHELL ->
                        addCommand(rule, rule.entry().matcher(), rule.entry().pattern());
                    case TOOL, MCP_TOOL -> tools.add(rule);
                    case CALL -> addCall(rule);
                    case PATH -> addFolder(rule);
                    case EFFECT -> effects.add(rule);
                }
            }
        }
    }

    /** Any one rule about shell commands; null when there is none. */
    public @Nullable Rule anyCommand() {
        return aboutCommands.isEmpty() ? null : aboutCommands.getFirst();
    }

    public boolean hasCalls() {
        return !keys.isEmpty() || !digests.isEmpty();
    }

    public @Nullable Rule call(ToolCall call, Search search) {
        Rule found = search.first(keys.get(call.keys().call()));
        found = found != null || digests.isEmpty() ? found : search.first(digests.get(call.digest()));
        return found != null || keyed.isEmpty() ? found : search.first(digests.get(search.keyedDigest(call)));
    }

    /** A rule whose digest has another home's key, as in a shared list, and whose masked preview is this call's. */
    public @Nullable Rule lookalike(Subject subject) {
        DigestKey key = keyed.isEmpty() ? null : subject.key().orElse(null);
        List<Rule> foreign = keyed.stream()
                .filter(rule -> key == null || key.isForeign(rule.entry().pattern()))
                .toList();
        String preview = foreign.isEmpty() ? "" : Entries.preview(subject);
        String remasked = foreign.isEmpty() ? "" : OldSecrets.inPreview(preview);
        return foreign.stream()
                .filter(rule -> rule.grant() != null
                        && (preview.equals(rule.grant().preview())
                                || remasked.equals(rule.grant().preview())))
                .findFirst()
                .orElse(null);
    }

    /** The allow rule for edits in the nearest folder that is or holds the path. */
    public @Nullable Rule folder(Path path, Search search) {
        return nearest(folders, path, search);
    }

    /** The rule by which such a folder counts as part of the project. */
    public @Nullable Rule joined(Path path, Search search) {
        return nearest(joined, path, search);
    }

    private static @Nullable Rule nearest(Map<Path, List<Rule>> index, Path path, Search search) {
        Rule found = null;
        for (Path folder = path; folder != null && found == null && !index.isEmpty(); folder = folder.getParent()) {
            found = search.first(index.get(folder));
        }
        return found;
    }

    private void addCommand(Rule rule, Match matcher, String pattern) {
        aboutCommands.add(rule);
        if (matcher == Match.REGEXP) {
            commandRegexps.add(rule, matcher, pattern);
        } else if (side != Side.ALLOW) {
            Spelling.loose(pattern).forEach(form -> commands.add(rule, matcher, form));
            if (matcher != Match.GLOB) {
                meanings.add(rule, pattern, matcher == Match.EXACT);
            } else if (pattern.endsWith(":*")) {
                meanings.addStarred(rule, pattern);
            }
            // A star may stand for the dash of a short option, whose case counts.
            if (matcher == Match.GLOB && !Spelling.folded(pattern).equals(pattern)) {
                commands.add(rule, matcher, pattern);
            }
        } else {
            String words = matcher == Match.GLOB ? pattern : Spelling.strict(pattern);
            if (words != null) {
                commands.add(rule, matcher, words);
            }
        }
    }

    private void addCall(Rule rule) {
        if (digested.add(rule, meanings)) {
            aboutCommands.add(rule);
        }
        Entry entry = rule.entry();
        file(entry.matcher() == Match.EXACT ? keys : digests, entry.pattern(), rule);
        if (entry.matcher() == Match.SHA256 && DigestKey.isKeyed(entry.pattern())) {
            keyed.add(rule);
        }
        // A refused command is refused in whichever shell tool it comes.
        if (side != Side.ALLOW && entry.pattern().contains("\"command\":")) {
            Entries.example(entry).map(ToolCall::command).ifPresent(command -> addCommand(rule, Match.EXACT, command));
        }
    }

    /** An allowed folder is taken as written: were it resolved, swapping it for a link would move the grant. */
    private void addFolder(Rule rule) {
        Path folder = RealPath.parse(rule.entry().pattern());
        if (folder == null || !folder.isAbsolute()) {
            return;
        }
        if (side == Side.ALLOW) {
            file(rule.entry().matcher() == Match.PROJECT ? joined : folders, folder.normalize(), rule);
        } else {
            effects.addFolder(rule, folder.normalize());
        }
    }

    private static <K> void file(Map<K, List<Rule>> index, K key, Rule rule) {
        index.computeIfAbsent(key, absent -> new ArrayList<>(1)).add(rule);
    }
}

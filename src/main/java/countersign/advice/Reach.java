package countersign.advice;

import countersign.call.Hint;
import countersign.call.Hints;
import countersign.call.KnownAgents;
import countersign.call.McpTool;
import countersign.call.Tool;
import countersign.effect.EffectKind;
import countersign.effect.Verbs;
import countersign.grant.Entry;
import countersign.policy.index.TextRule;
import countersign.text.Glob;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What an entry lets an agent do, or keeps it from.
 *
 * @param effects never empty; {@code RUN} where nothing is known
 * @param anything whether, as an allow, it lets an agent do whatever it likes
 */
public record Reach(Set<EffectKind> effects, boolean anything) {
    /** The effect to file it under: its first danger, or else the one that goes furthest. */
    public EffectKind main() {
        return dangers().stream().findFirst().orElseGet(() -> Collections.max(effects));
    }

    public List<EffectKind> dangers() {
        return effects.stream().filter(EffectKind::isDanger).sorted().toList();
    }

    /** Of a whole tool, by its job if it is built in, else by what it says of itself and by its name. */
    public static EffectKind ofTool(Entry entry, @Nullable Hints hints) {
        Tool tool = entry.type() == Entry.Type.TOOL && entry.matcher() == Entry.Match.EXACT
                ? KnownAgents.tool(entry.pattern())
                : null;
        if (tool != null) {
            return switch (tool.job()) {
                case READ, SEARCH, LIST -> EffectKind.READ;
                case FETCH -> EffectKind.FETCH;
                default -> tool.job().changesFiles() ? EffectKind.WRITE : EffectKind.RUN;
            };
        }
        McpTool mcp = McpTool.parse(entry.pattern());
        EffectKind named = Verbs.ofToolName(mcp == null ? entry.pattern() : mcp.tool());
        boolean readOnly = hints != null ? hints.readOnly() : entry.hints().getOrDefault(Hint.READ_ONLY, false);
        if (named.isDanger()) {
            return named;
        }
        // A name may raise the alarm for a pattern or against the tool's own word, but never call it off.
        return readOnly
                ? EffectKind.QUERY
                : hints == null && entry.matcher() == Entry.Match.EXACT ? named : EffectKind.RUN;
    }

    /** The words with which every command that a shell entry covers begins. */
    static String firstWords(Entry entry) {
        return switch (entry.matcher()) {
            case GLOB -> Glob.head(entry.pattern());
            case REGEXP -> TextRule.regexpHead(entry.pattern());
            default -> entry.pattern();
        };
    }
}

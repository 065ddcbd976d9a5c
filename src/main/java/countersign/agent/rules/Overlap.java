package countersign.agent.rules;

import countersign.advice.Proposals;
import countersign.advice.Reach;
import countersign.effect.EffectKind;
import countersign.grant.Entry;
import countersign.grant.Entry.Match;
import countersign.policy.index.TextRule;
import countersign.text.Glob;
import java.util.List;

/** Whether two entries may be about the same call. A no is certain as far as their spelling goes; a yes may not be. */
public final class Overlap {

    private Overlap() {}

    public static boolean between(List<Entry> some, List<Entry> others) {
        return some.stream().anyMatch(one -> others.stream().anyMatch(other -> between(one, other)));
    }

    public static boolean between(Entry one, Entry other) {
        if (isCommand(one) || isCommand(other)) {
            return isCommand(one) && isCommand(other) && Glob.overlap(commands(one), commands(other));
        }
        if (one.type() == Entry.Type.MCP_TOOL || other.type() == Entry.Type.MCP_TOOL) {
            return one.type() == other.type()
                    && meet(String.valueOf(one.server()), String.valueOf(other.server()))
                    && meet(names(one), names(other));
        }
        if (one.type() == Entry.Type.TOOL && other.type() == Entry.Type.TOOL) {
            return meet(names(one), names(other));
        }
        return effect(one) == effect(other);
    }

    /** Whether it is about shell commands, if only as the whole shell. */
    public static boolean isCommand(Entry entry) {
        return entry.type() == Entry.Type.SHELL || entry.type() == Entry.Type.CALL || Proposals.isWholeShell(entry);
    }

    /** A glob for its commands, each followed by a space so that words end. */
    private static String commands(Entry entry) {
        if (entry.type() != Entry.Type.SHELL) {
            return "*";
        }
        return switch (entry.matcher()) {
            case REGEXP -> TextRule.regexpHead(entry.pattern()) + "*";
            case GLOB -> Glob.head(entry.pattern()) + "*";
            default -> entry.pattern() + " *";
        };
    }

    private static String names(Entry entry) {
        return entry.matcher() == Match.EXACT || entry.matcher() == Match.GLOB ? entry.pattern() : "*";
    }

    private static boolean meet(String one, String other) {
        return (one.contains("*") && other.contains("*"))
                ? Glob.overlap(one, other)
                : (Glob.matches(one, other) || Glob.matches(other, one));
    }

    private static EffectKind effect(Entry entry) {
        return switch (entry.type()) {
            case EFFECT -> entry.effect();
            case PATH -> EffectKind.WRITE;
            default -> Reach.ofTool(entry, null);
        };
    }
}

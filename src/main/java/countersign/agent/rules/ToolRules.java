package countersign.agent.rules;

import countersign.effect.EffectKind;
import countersign.grant.Entry;
import countersign.grant.Entry.Match;
import countersign.grant.Side;
import countersign.policy.Mistakes;
import java.util.Map;
import java.util.stream.Stream;

/** The shapes that the agents' rules about whole tools and hosts come in, as entries. */
public final class ToolRules {

    private ToolRules() {}

    public static Entry named(String tool) {
        return Entry.of(Entry.Type.TOOL, Match.EXACT, tool);
    }

    /** The tool may hold stars. */
    public static Entry onServer(String server, String tool) {
        return new Entry(
                Entry.Type.MCP_TOOL, tool.contains("*") ? Match.GLOB : Match.EXACT, tool, Map.of(), server, null, null);
    }

    /** Every call there is. A pattern reaches neither a shell nor an MCP tool, so they are named beside it. */
    public static RuleMeaning everyTool(Side side) {
        RuleMeaning all = RuleMeaning.of(
                Entry.of(Entry.Type.TOOL, Match.GLOB, "*"), named("Bash"), onServer(Entry.ANY_SERVER, "*"));
        return side == Side.ALLOW
                ? all.skipped("It allows every tool, which would leave nothing to ask.")
                : all.cautioning("It would stop every call of every agent.");
    }

    /** Downloads from a host, or from all below it if it starts with {@code *.}. */
    public static RuleMeaning host(String host, Side side) {
        Entry fetch = Entry.ofEffect(EffectKind.FETCH, null, host.isEmpty() ? "/" : host);
        if (Mistakes.in(fetch, side).isPresent()) {
            return (host.contains("*")
                            ? RuleMeaning.of(Entry.ofEffect(EffectKind.FETCH, null, null))
                            : RuleMeaning.of())
                    .skipped("A host here is a bare name, and its only wildcard is a leading “*.”.");
        }
        if (side != Side.ALLOW) {
            return RuleMeaning.of(fetch);
        }
        // The effect would let curl in too, so it is taken only where a tool's host cannot say the same.
        return host.startsWith("*.")
                ? RuleMeaning.of(fetch).cautioning("It would cover plain downloads by commands too.")
                : RuleMeaning.of(Stream.of("WebFetch", "web_fetch")
                        .map(tool -> new Entry(Entry.Type.TOOL, Match.EXACT, tool, Map.of(), null, host, null))
                        .toList());
    }
}

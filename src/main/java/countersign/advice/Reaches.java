package countersign.advice;

import countersign.call.Checkout;
import countersign.call.Hints;
import countersign.call.Site;
import countersign.call.Tool;
import countersign.call.ToolCall;
import countersign.effect.EffectKind;
import countersign.effect.Effects;
import countersign.grant.Entry;
import countersign.grant.Grant;
import countersign.policy.Entries;
import countersign.policy.Examination;
import countersign.policy.Policy;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Reads entries into their effects in one project, each once. Touches the disk. */
public final class Reaches {
    private record Promised(Entry entry, @Nullable Hints hints) {}

    private final Policy policy;
    private final Site site;
    private final Map<Entry, Reach> known = new ConcurrentHashMap<>();
    private final Map<Entry, Boolean> anything = new ConcurrentHashMap<>();
    private final Map<Promised, Optional<String>> widths = new ConcurrentHashMap<>();

    public Reaches(Policy policy, Path project) {
        this.policy = policy;
        this.site = Checkout.site(project, project);
    }

    public Reach of(Grant grant) {
        return known.computeIfAbsent(
                grant.entry(), entry -> new Reach(effects(entry, grant.annotations()), runsAnything(entry)));
    }

    /** Why the entry is wide, if it is. */
    Optional<String> width(Entry entry, @Nullable Hints hints) {
        return widths.computeIfAbsent(new Promised(entry, hints), _ -> Flags.width(entry, hints, runsAnything(entry)));
    }

    private boolean runsAnything(Entry entry) {
        return anything.computeIfAbsent(entry, Proposals::runsAnything);
    }

    /** The call, as if made at the project's root. */
    Examination examine(ToolCall call) {
        return policy.examine(policy.subject(call, site));
    }

    private Set<EffectKind> effects(Entry entry, @Nullable Hints hints) {
        return switch (entry.type()) {
            case EFFECT -> Set.of(entry.effect());
            case PATH -> Set.of(EffectKind.WRITE);
            case TOOL, MCP_TOOL -> Set.of(Reach.ofTool(entry, hints));
            case SHELL ->
                kinds(
                        entry.matcher() == Entry.Match.EXACT
                                ? read(ToolCall.ofCommand(entry.pattern()))
                                : read(ToolCall.ofCommand("")).ofPrefix(Reach.firstWords(entry)));
            case CALL ->
                Entries.example(entry)
                        .map(call -> call.job() == Tool.Job.OTHER && call.anyCommand() == null
                                ? Set.of(Reach.ofTool(Entry.toolOf(call, null), hints))
                                : kinds(read(call)))
                        .orElse(Set.of(EffectKind.RUN));
        };
    }

    private Effects read(ToolCall call) {
        return policy.effects(policy.subject(call, site));
    }

    private static Set<EffectKind> kinds(Effects effects) {
        Set<EffectKind> kinds = EnumSet.noneOf(EffectKind.class);
        effects.list().forEach(effect -> kinds.add(effect.kind()));
        return kinds.isEmpty() ? Set.of(EffectKind.RUN) : kinds;
    }
}

package countersign.policy;

import countersign.call.DigestKey;
import countersign.call.Hints;
import countersign.call.Site;
import countersign.call.Subject;
import countersign.call.ToolCall;
import countersign.effect.Effects;
import countersign.policy.guard.Guard;
import countersign.policy.index.Search;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Applies rules to calls, within what no grant may touch. Safe to share between threads. */
public final class Policy {
    private final Guard guard;
    private final Map<String, String> environment;
    private final @Nullable Supplier<DigestKey> key;

    /** {@code guarded} is the files and folders that no grant may touch: the console's home and the agents' hook settings. */
    public Policy(List<Path> guarded) {
        this(guarded, System.getenv());
    }

    /** {@code environment} gives {@code ~}, {@code $HOME} and their like a meaning. */
    public Policy(List<Path> guarded, Map<String, String> environment) {
        this(guarded, environment, null);
    }

    public Policy(List<Path> guarded, Map<String, String> environment, @Nullable Supplier<DigestKey> key) {
        this.key = key;
        this.guard = new Guard(guarded, environment);
        this.environment = Map.copyOf(environment);
    }

    /** The call where it is made, with the key of the digests that are stored for it. */
    public Subject subject(ToolCall call, Site site) {
        return new Subject(call, site, key);
    }

    public Verdict decide(Subject subject, List<RuleSet> layers) {
        return examine(subject).decide(layers);
    }

    public Examination examine(Subject subject) {
        return new Examination(effects(subject), guard);
    }

    public Effects effects(Subject subject) {
        return Effects.of(subject, environment);
    }

    /** Each part of a shell call's outermost list or pipeline with how it stands with the allow rules. */
    public List<PartCover> parts(Subject subject, List<RuleSet> layers) {
        return examine(subject).coverage(layers).parts();
    }

    /**
     * The allow grants that would cover the call but for its weaker annotations. A call that brings none is not covered
     * by such grants either, but is no reason to withdraw them: its agent may just not pass annotations on.
     */
    public List<Rule> weakened(Subject subject, List<RuleSet> layers) {
        Hints now = subject.call().annotations();
        if (now == null) {
            return List.of();
        }
        Set<Rule> found = new LinkedHashSet<>();
        // Turning down every rule makes the search visit them all.
        var collecting = new Search(subject, rule -> {
            if (Coverage.isWeakened(rule, now)) {
                found.add(rule);
            }
            return false;
        });
        new Coverage(effects(subject), layers, collecting).verdict();
        return List.copyOf(found);
    }
}

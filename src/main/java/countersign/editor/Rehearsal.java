package countersign.editor;

import countersign.call.Checkout;
import countersign.call.Site;
import countersign.call.Subject;
import countersign.gate.Console;
import countersign.grant.Entry;
import countersign.grant.Side;
import countersign.history.GrantRecords;
import countersign.history.GrantRecords.Past;
import countersign.policy.Origin;
import countersign.policy.Policy;
import countersign.policy.Rule;
import countersign.policy.RuleSet;
import countersign.policy.Verdict;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Tries edits on the recorded calls. These are read and decided once, and not again for each key that is typed. */
public final class Rehearsal {
    /** How many of the latest recorded calls are tried. */
    public static final int RECORDED = 2000;

    /** Recorded calls, all alike, that an edit would decide differently. */
    public record Difference(String tool, String gist, int times, Verdict.Kind before, Verdict.Kind after) {}

    public record Preview(int tried, List<Difference> differences) {}

    private record Tried(Past call, Subject subject, Verdict.Kind verdict) {}

    private record Baseline(Snapshot snapshot, boolean projectWide, List<Tried> calls) {}

    private final Policy policy;
    private final GrantRecords records;
    private @Nullable Baseline baseline;

    public Rehearsal(Console console) {
        this.policy = console.rules().policy();
        this.records = new GrantRecords(console.database());
    }

    public synchronized Preview preview(Snapshot snapshot, Edit edit) {
        boolean projectWide = edit.steps().stream().anyMatch(step -> step.origin() == Origin.PROJECT);
        if (baseline == null
                || baseline.projectWide() != projectWide
                || !baseline.snapshot().hasRulesOf(snapshot)) {
            baseline = new Baseline(snapshot, projectWide, decideAsTheyStand(snapshot, projectWide));
        }
        var after = new Replay(snapshot, snapshot.rules(edit.steps()));
        Map<Difference, Integer> found = new LinkedHashMap<>();
        for (Tried before : baseline.calls()) {
            Past call = before.call();
            Verdict.Kind verdict = after.decide(call, before.subject());
            if (verdict != before.verdict()) {
                found.merge(
                        new Difference(call.kept().call().name(), call.gist(), 0, before.verdict(), verdict),
                        1,
                        Integer::sum);
            }
        }
        List<Difference> differences = new ArrayList<>();
        found.forEach((each, times) ->
                differences.add(new Difference(each.tool(), each.gist(), times, each.before(), each.after())));
        return new Preview(baseline.calls().size(), differences);
    }

    private List<Tried> decideAsTheyStand(Snapshot snapshot, boolean projectWide) {
        List<Past> calls = switch (snapshot.context()) {
            case GrantContext.OfSloth _ -> List.of();
            case GrantContext.OfConfig _ -> records.latest(RECORDED);
            case GrantContext.OfConversation here when !projectWide -> records.latest(here.id(), RECORDED);
            default -> records.latest(snapshot.context().project(), RECORDED);
        };
        var replay = new Replay(snapshot, snapshot.rules(List.of()));
        Map<List<Path>, Site> sites = new HashMap<>();
        List<Tried> tried = new ArrayList<>();
        for (Past call : calls) {
            Site site = sites.computeIfAbsent(
                    List.of(call.project(), call.cwd()), _ -> Checkout.site(call.project(), call.cwd()));
            var subject = new Subject(call.kept().call(), site);
            tried.add(new Tried(call, subject, replay.decide(call, subject)));
        }
        return tried;
    }

    /** One state of the rules, applied to recorded calls. */
    private final class Replay {
        private final Snapshot snapshot;
        private final RuleSet all;
        private final RuleSet shared;

        /** A masked call no longer has its digest, so the record has to say which of these applied to it. */
        private final Map<Long, Side> digests = new HashMap<>();

        Replay(Snapshot snapshot, List<Rule> rules) {
            this.snapshot = snapshot;
            this.all = RuleSet.of(rules);
            this.shared = RuleSet.of(rules.stream()
                    .filter(rule -> rule.origin().compareTo(Origin.PROJECT) <= 0)
                    .toList());
            rules.stream()
                    .filter(rule -> rule.entry().matcher() == Entry.Match.SHA256)
                    .forEach(rule -> digests.put(snapshot.context().ruleId(rule), rule.side()));
        }

        Verdict.Kind decide(Past call, Subject subject) {
            boolean here = snapshot.context() instanceof GrantContext.OfConversation own
                    && own.id().equals(call.conversation());
            Verdict.Kind kind =
                    policy.decide(subject, List.of(here ? all : shared)).kind();
            List<Side> byDigest = call.rules().stream()
                    .map(digests::get)
                    .filter(Objects::nonNull)
                    .toList();
            if (byDigest.contains(Side.DENY)) {
                return Verdict.Kind.DENY;
            }
            return kind == Verdict.Kind.ASK && byDigest.contains(Side.ALLOW) ? Verdict.Kind.ALLOW : kind;
        }
    }
}

package countersign.agent.rules;

import countersign.agent.HookAgent;
import countersign.agent.known.Agents;
import countersign.call.Checkout;
import countersign.call.Outcome;
import countersign.call.RealPath;
import countersign.call.Site;
import countersign.call.ToolCall;
import countersign.effect.EffectKind;
import countersign.grant.Entry;
import countersign.grant.Side;
import countersign.history.calls.CallDetail;
import countersign.history.calls.RecordedCall;
import countersign.policy.Examination;
import countersign.policy.Origin;
import countersign.policy.Policy;
import countersign.policy.Rule;
import countersign.policy.RuleSet;
import countersign.policy.Verdict;
import countersign.project.Home;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Guesses which of an agent's own rules let a call run. The agent does not say, and its files may have changed since. */
public final class LikelyRules {
    private static final Duration FRESH = Duration.ofSeconds(10);

    private record Read(String agent, Path project, Instant at, Map<Entry, OwnRule> byEntry, RuleSet allows) {}

    private final Home home;
    private final Policy policy;
    private @Nullable Read last;

    public LikelyRules(Home home, Policy policy) {
        this.home = home;
        this.policy = policy;
    }

    /** The allows that cover the call together; empty if they do not, or if it was not the agent's to decide. Reads the disk. */
    public List<OwnRule> of(CallDetail detail) {
        RecordedCall call = detail.call();
        Path cwd = RealPath.parse(detail.cwd());
        boolean itsOwn = call.by() == Outcome.By.AGENT || call.by() == Outcome.By.UNKNOWN;
        return !itsOwn || cwd == null || call.decision() == Outcome.Decision.DENY || Boolean.FALSE.equals(call.ran())
                ? List.of()
                : of(
                        call.conversation().agent(),
                        new ToolCall(call.tool(), detail.input()),
                        Checkout.site(call.project(), cwd));
    }

    private synchronized List<OwnRule> of(String agent, ToolCall call, Site site) {
        Read read = last;
        if (read == null
                || !read.agent.equals(agent)
                || !read.project.equals(site.project())
                || read.at.plus(FRESH).isBefore(Instant.now())) {
            last = read = read(agent, site.project());
        }
        Map<Entry, OwnRule> byEntry = read.byEntry;
        if (byEntry.isEmpty()) {
            return List.of();
        }
        Examination examined = policy.examine(policy.subject(call, site));
        Verdict verdict = examined.decide(List.of(read.allows));
        // The agents run commands that only read without any rule, also within a chain.
        List<Rule> rules = verdict.rules().isEmpty()
                ? examined.decide(List.of(read.allows, allowing(Set.of(Entry.ofEffect(EffectKind.READ, null, null)))))
                        .rules()
                : verdict.rules();
        return rules.stream()
                .flatMap(rule -> Stream.ofNullable(byEntry.get(rule.entry())))
                .distinct()
                .toList();
    }

    /** As each file gives them: a rule that is not offered for import works for its agent all the same. */
    private Read read(String agent, Path project) {
        Map<Entry, OwnRule> byEntry = new LinkedHashMap<>();
        Agents.find(agent)
                .flatMap(HookAgent::ruleReader)
                .ifPresent(reader -> Stream.concat(
                                reader.read(home, project).stream(), reader.read(home, null).stream())
                        .filter(rule -> rule.side() == Side.ALLOW)
                        .forEach(rule -> rule.entries().forEach(entry -> byEntry.putIfAbsent(entry, rule))));
        return new Read(agent, project, Instant.now(), byEntry, allowing(byEntry.keySet()));
    }

    private static RuleSet allowing(Set<Entry> entries) {
        return RuleSet.of(Origin.CONFIG, Side.ALLOW, entries);
    }
}

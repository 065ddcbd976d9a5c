package countersign.advice;

import countersign.call.Checkout;
import countersign.call.ConversationId;
import countersign.call.Site;
import countersign.call.Subject;
import countersign.grant.Entry;
import countersign.grant.Side;
import countersign.history.calls.GrantRecords;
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
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Recorded calls, decided once by the rules as they stand, so that other rules can be tried on them again and again. */
public final class Replay {
    /** What becomes of a call. */
    public enum Fate {
        ALLOWED,
        REFUSED,
        ESCALATED,
        ASKED,
        /** The agent's own rules decide it before any grant is consulted. */
        LEFT_TO_AGENT;

        public static Fate of(Verdict.Kind verdict, boolean screened) {
            return switch (verdict) {
                case DENY -> REFUSED;
                case ESCALATE -> ESCALATED;
                case ALLOW -> screened ? LEFT_TO_AGENT : ALLOWED;
                case ASK -> screened ? LEFT_TO_AGENT : ASKED;
            };
        }
    }

    /** Recorded calls, all alike, that an edit would decide differently. */
    public record Difference(String tool, String gist, int times, Fate before, Fate after) {}

    public record Preview(int tried, List<Difference> differences) {}

    private record Tried(GrantRecords.Past call, Subject subject, Fate fate) {}

    private final Policy policy;
    private final @Nullable ConversationId own;
    private final ToLongFunction<Rule> ruleId;
    private final List<Tried> tried = new ArrayList<>();

    /**
     * @param own the conversation whose own grants are among the rules, if any; the calls of others meet only the shared ones
     * @param ruleId gives a rule's id in the record
     */
    public Replay(
            Policy policy,
            List<GrantRecords.Past> calls,
            List<Rule> rules,
            @Nullable ConversationId own,
            ToLongFunction<Rule> ruleId) {
        this.policy = policy;
        this.own = own;
        this.ruleId = ruleId;
        var standing = new Round(rules);
        Map<List<Path>, Site> sites = new HashMap<>();
        for (GrantRecords.Past call : calls) {
            Site site = sites.computeIfAbsent(
                    List.of(call.project(), call.cwd()), _ -> Checkout.site(call.project(), call.cwd()));
            Subject subject = policy.subject(call.kept().call(), site);
            tried.add(new Tried(call, subject, standing.fate(call, subject)));
        }
    }

    /** What these rules would decide differently. */
    public Preview under(List<Rule> rules) {
        var after = new Round(rules);
        Map<Difference, Integer> found = new LinkedHashMap<>();
        for (Tried before : tried) {
            GrantRecords.Past call = before.call();
            Fate fate = after.fate(call, before.subject());
            if (fate != before.fate()) {
                found.merge(
                        new Difference(call.kept().call().name(), call.gist(), 0, before.fate(), fate),
                        1,
                        Integer::sum);
            }
        }
        List<Difference> differences = new ArrayList<>();
        found.forEach((each, times) ->
                differences.add(new Difference(each.tool(), each.gist(), times, each.before(), each.after())));
        return new Preview(tried.size(), differences);
    }

    /** One state of the rules, applied to recorded calls. */
    private final class Round {
        private final RuleSet all;
        private final RuleSet shared;

        /** A masked call no longer has its digest, so the record has to say which of these applied to it. */
        private final Map<Long, Side> digests = new HashMap<>();

        Round(List<Rule> rules) {
            this.all = RuleSet.of(rules);
            this.shared = RuleSet.of(
                    rules.stream().filter(rule -> rule.origin().isShared()).toList());
            rules.stream()
                    .filter(rule -> rule.entry().matcher() == Entry.Match.SHA256)
                    .forEach(rule -> digests.put(ruleId.applyAsLong(rule), rule.side()));
        }

        Fate fate(GrantRecords.Past call, Subject subject) {
            return Fate.of(decide(call, subject), call.screened());
        }

        private Verdict.Kind decide(GrantRecords.Past call, Subject subject) {
            Verdict.Kind kind = policy.decide(
                            subject, List.of(call.conversation().equals(own) ? all : shared))
                    .kind();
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

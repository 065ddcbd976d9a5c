package countersign.review;

import countersign.match.WiderRules;

import countersign.call.Subject;
import countersign.call.ToolCall;
import countersign.gate.Console;
import countersign.grant.Dialect;
import countersign.grant.Entry;
import countersign.grant.Side;
import countersign.history.GrantRecords;
import countersign.history.GrantRecords.Past;
import countersign.match.Entries;
import countersign.match.Origin;
import countersign.match.Policy;
import countersign.match.Rule;
import countersign.match.RuleSet;
import countersign.match.Verdict;
import countersign.project.Checkout;
import countersign.text.Json;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Runs calls past the rules without running them: typed ones, recorded ones, and those of a grant just revoked. */
public final class Trials {
    /** How many of the latest recorded calls a preview looks at. */
    public static final int RECORDED = 2000;

    /** Recorded calls, all alike, that an edit would decide differently. */
    public record Difference(String tool, String gist, int times, Verdict.Kind before, Verdict.Kind after) {}

    public record Preview(int tried, List<Difference> differences) {}

    private final Policy policy;
    private final GrantRecords records;

    public Trials(Console console) {
        this.policy = console.rules().policy();
        this.records = new GrantRecords(console.database());
    }

    /** Decides a shell command, {@code Tool {input}} or {@code {"name", "input"}}, as if made at the project's root. */
    public Verdict tryCall(Review review, String typed) {
        var rules = new RuleSet(review.rules(List.of()), review.doubt());
        return decide(review, typedCall(typed.strip()), review.context().project(), rules);
    }

    public Preview preview(Review review, Edit edit) {
        boolean projectWide = edit.steps().stream().anyMatch(step -> step.origin() == Origin.PROJECT);
        List<Past> calls = switch (review.context()) {
            case GrantContext.OfSloth _ -> List.of();
            case GrantContext.OfConfig _ -> records.latest(RECORDED);
            case GrantContext.OfConversation here when !projectWide -> records.latest(here.id(), RECORDED);
            default -> records.latest(review.context().project(), RECORDED);
        };
        var before = new Replay(review, review.rules(List.of()));
        var after = new Replay(review, review.rules(edit.steps()));
        Map<Difference, Integer> found = new LinkedHashMap<>();
        for (Past call : calls) {
            var difference =
                    new Difference(call.kept().call().name(), call.gist(), 0, before.decide(call), after.decide(call));
            if (difference.before() != difference.after()) {
                found.merge(difference, 1, Integer::sum);
            }
        }
        List<Difference> differences = new ArrayList<>();
        found.forEach((each, times) ->
                differences.add(new Difference(each.tool(), each.gist(), times, each.before(), each.after())));
        return new Preview(calls.size(), differences);
    }

    /** Says so if, in the review taken after a revoke, another grant still allows what a revoked one did. */
    public Optional<String> stillCovered(Review review, List<Item> revoked) {
        List<Rule> rules = review.rules(List.of());
        RuleSet indexed = RuleSet.of(rules);
        var wider = new WiderRules(rules);
        return revoked.stream()
                .filter(item -> item.side() == Side.ALLOW)
                .flatMap(item -> item.rule().stream())
                .flatMap(gone -> cover(review, gone, indexed, wider).stream())
                .findFirst()
                .map(other -> "The same call is still allowed by " + Item.name(other) + ".");
    }

    private Optional<Rule> cover(Review review, Rule gone, RuleSet rules, WiderRules wider) {
        Optional<Verdict> verdict = Entries.example(gone.entry())
                .map(call -> decide(review, call, review.context().project(), rules))
                .or(() -> records.source(review.context().ruleId(gone))
                        .filter(_ -> review.context().dialect() == Dialect.COUNTERSIGN)
                        .map(past -> decide(review, past.kept().call(), past.cwd(), rules)));
        return verdict.isPresent()
                ? verdict.filter(found -> found.kind() == Verdict.Kind.ALLOW)
                        .map(found -> found.rules().getFirst())
                : wider.of(gone.entry()).stream()
                        .filter(other -> other.side() == Side.ALLOW)
                        .findFirst();
    }

    private Verdict decide(Review review, ToolCall call, Path cwd, RuleSet rules) {
        return policy.decide(new Subject(call, Checkout.site(review.context().project(), cwd)), List.of(rules));
    }

    private static ToolCall typedCall(String typed) {
        if (typed.matches("(?s)\\{\\s*\".*")) {
            return ToolCall.read(Json.parse(typed));
        }
        Matcher named =
                Pattern.compile("(?s)([\\w.-]+)[ :]\\s*(\\{\\s*[\"}].*)").matcher(typed);
        return named.matches()
                ? new ToolCall(named.group(1), Json.parse(named.group(2)))
                : new ToolCall("Bash", Json.object().put("command", typed));
    }

    /** One state of the rules, applied to recorded calls. */
    private final class Replay {
        private final Review review;
        private final RuleSet all;
        private final RuleSet shared;

        /** A masked call no longer has its digest, so the record has to say which of these applied to it. */
        private final Map<Long, Side> digests = new HashMap<>();

        Replay(Review review, List<Rule> rules) {
            this.review = review;
            this.all = RuleSet.of(rules);
            this.shared = RuleSet.of(rules.stream()
                    .filter(rule -> rule.origin().compareTo(Origin.PROJECT) <= 0)
                    .toList());
            rules.stream()
                    .filter(rule -> rule.entry().matcher() == Entry.Match.SHA256)
                    .forEach(rule -> digests.put(review.context().ruleId(rule), rule.side()));
        }

        Verdict.Kind decide(Past call) {
            boolean here = review.context() instanceof GrantContext.OfConversation own
                    && own.id().equals(call.conversation());
            Verdict.Kind kind = policy.decide(
                            new Subject(call.kept().call(), Checkout.site(call.project(), call.cwd())),
                            List.of(here ? all : shared))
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

package countersign.editor;

import countersign.advice.Flags;
import countersign.call.Checkout;
import countersign.call.ToolCall;
import countersign.grant.Dialect;
import countersign.grant.Side;
import countersign.history.calls.GrantRecords;
import countersign.policy.Entries;
import countersign.policy.Policy;
import countersign.policy.Rule;
import countersign.policy.RuleSet;
import countersign.policy.Verdict;
import countersign.policy.WiderRules;
import countersign.text.Json;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Runs calls past the rules without running them: typed ones, and those of a grant just revoked. */
public final class Trials {
    private final Policy policy;
    private final GrantRecords records;

    public Trials(Policy policy, GrantRecords records) {
        this.policy = policy;
        this.records = records;
    }

    /** Decides a shell command, {@code Tool {input}} or {@code {"name", "input"}}, as if made at the project's root. */
    public Verdict tryCall(Snapshot snapshot, String typed) {
        var rules = new RuleSet(snapshot.rules(List.of()), snapshot.doubt());
        return decide(snapshot, typedCall(typed.strip()), snapshot.context().project(), rules);
    }

    /** Says so if, in the snapshot taken after a revoke, another grant still allows what a revoked one did. */
    public Optional<String> stillCovered(Snapshot snapshot, List<Item> revoked) {
        List<Rule> rules = snapshot.rules(List.of());
        RuleSet indexed = RuleSet.of(rules);
        var wider = new WiderRules(rules);
        return revoked.stream()
                .filter(item -> item.side() == Side.ALLOW)
                .flatMap(item -> item.rule().stream())
                .flatMap(gone -> cover(snapshot, gone, indexed, wider).stream())
                .findFirst()
                .map(other -> "The same call is still allowed by " + Flags.name(other) + ".");
    }

    private Optional<Rule> cover(Snapshot snapshot, Rule gone, RuleSet rules, WiderRules wider) {
        Optional<Verdict> verdict = Entries.example(gone.entry())
                .map(call -> decide(snapshot, call, snapshot.context().project(), rules))
                .or(() -> records.source(snapshot.context().ruleId(gone))
                        .filter(_ -> snapshot.context().dialect() == Dialect.COUNTERSIGN)
                        .map(past -> decide(snapshot, past.kept().call(), past.cwd(), rules)));
        return verdict.isPresent()
                ? verdict.filter(found -> found.kind() == Verdict.Kind.ALLOW)
                        .map(found -> found.rules().getFirst())
                : wider.of(gone.entry()).stream()
                        .filter(other -> other.side() == Side.ALLOW)
                        .findFirst();
    }

    private Verdict decide(Snapshot snapshot, ToolCall call, Path cwd, RuleSet rules) {
        return policy.decide(
                policy.subject(call, Checkout.site(snapshot.context().project(), cwd)), List.of(rules));
    }

    private static ToolCall typedCall(String typed) {
        if (typed.matches("(?s)\\{\\s*\".*")) {
            return ToolCall.read(Json.parse(typed));
        }
        Matcher named =
                Pattern.compile("(?s)([\\w.-]+)[ :]\\s*(\\{\\s*[\"}].*)").matcher(typed);
        return named.matches() ? new ToolCall(named.group(1), Json.parse(named.group(2))) : ToolCall.ofCommand(typed);
    }
}

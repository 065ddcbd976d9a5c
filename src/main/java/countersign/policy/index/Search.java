package countersign.policy.index;

import countersign.call.DigestKey;
import countersign.call.Subject;
import countersign.call.ToolCall;
import countersign.grant.Side;
import countersign.grant.regexp.JsRegExp;
import countersign.grant.regexp.JsRegExp.Budget;
import countersign.policy.Rule;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One decision's search through the rules: which of them count, and how many steps its regexps have left. */
public final class Search {
    private static final long REGEXP_STEPS = 10_000_000;

    private final Subject subject;
    private final Predicate<Rule> wanted;
    private final Budget budget = new Budget(REGEXP_STEPS);
    private @Nullable Rule undecided;
    private @Nullable DigestKey key;

    public Search(Subject subject, Predicate<Rule> wanted) {
        this.subject = subject;
        this.wanted = wanted;
    }

    /** Of the call that is being decided, or of another agent's form of it. */
    String keyedDigest(ToolCall call) {
        return subject.with(call).digest();
    }

    /** The digest as it is stored. */
    String keyed(String digest) {
        key = key == null ? subject.key().orElse(null) : key;
        return key == null ? digest : key.keyed(digest);
    }

    boolean wants(Rule rule) {
        return wanted.test(rule);
    }

    @Nullable
    Rule first(@Nullable List<Rule> rules) {
        return rules == null ? null : rules.stream().filter(wanted).findFirst().orElse(null);
    }

    boolean finds(JsRegExp regexp, String text, Rule rule) {
        JsRegExp.Found found = regexp.find(text, budget);
        if (found == JsRegExp.Found.GAVE_UP && rule.side() != Side.ALLOW && undecided == null) {
            undecided = rule;
        }
        return found == JsRegExp.Found.YES;
    }

    /** The first refusal whose regexp ran out of steps. */
    public @Nullable Rule undecided() {
        return undecided;
    }
}

package countersign.policy;

import countersign.grant.JsRegExp;
import countersign.grant.Side;
import java.time.Duration;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One decision's search through the rules: which of them count, and how much time its regexps have left. */
final class Search {
    private static final long REGEXP_NANOS = Duration.ofMillis(50).toNanos();

    private final Predicate<Rule> wanted;
    private long left = REGEXP_NANOS;

    Search(Predicate<Rule> wanted) {
        this.wanted = wanted;
    }

    boolean wants(Rule rule) {
        return wanted.test(rule);
    }

    @Nullable
    Rule first(@Nullable List<Rule> rules) {
        return rules == null ? null : rules.stream().filter(wanted).findFirst().orElse(null);
    }

    /** Running out of time counts as a match for a refusal and as none for an allow. */
    boolean finds(JsRegExp regexp, String text, Side side) {
        long start = System.nanoTime();
        JsRegExp.Found found = regexp.find(text, start + left);
        left -= System.nanoTime() - start;
        return found == JsRegExp.Found.YES || (found == JsRegExp.Found.TIMED_OUT && side != Side.ALLOW);
    }
}

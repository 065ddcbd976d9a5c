package countersign.policy;

import countersign.policy.Verdict.Kind;
import countersign.text.Secrets;
import countersign.text.Visible;
import countersign.text.Words;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Verdicts in words. They go to the agent and into the history, so they quote rules, masked, and never the call. */
final class Reasons {
    static final String OUTSIDE = "it runs outside the project";
    static final Verdict NOT_COVERED = new Verdict(Kind.ASK, List.of(), "No grant covers this call.");
    static final Verdict GUARDED = new Verdict(
            Kind.ESCALATE,
            List.of(),
            "No grant can cover a call that may touch the settings of Countersign or of an agent.");
    private static final int MAX_RULE = 160;
    private static final int MAX_QUOTED = 1024;

    /** A few rules allow most calls, and masking depends on nothing but the text. */
    private static final Map<String, String> QUOTED = new ConcurrentHashMap<>();

    private Reasons() {}

    static Verdict allowed(List<Rule> rules) {
        String more = rules.size() == 1 ? "" : " and " + Words.count(rules.size() - 1, "other rule");
        return new Verdict(Kind.ALLOW, rules, "Allowed by " + name(rules.getFirst()) + more + ".");
    }

    static Verdict denied(Rule rule) {
        String reason = rule.grant() == null ? "" : rule.grant().reason();
        return new Verdict(
                Kind.DENY,
                List.of(rule),
                "Refused by " + name(rule) + "." + (reason.isEmpty() ? "" : " The reason kept with it: " + reason));
    }

    static Verdict escalated(Rule rule) {
        return new Verdict(Kind.ESCALATE, List.of(rule), "Escalated by " + name(rule) + ".");
    }

    static Verdict suspected(Rule rule) {
        return new Verdict(
                Kind.ESCALATE,
                List.of(rule),
                "Part of this call cannot be read with certainty, and could fall under " + name(rule) + ".");
    }

    static Verdict undecided(Rule rule) {
        return new Verdict(
                Kind.ESCALATE, List.of(rule), "This call is too long to be checked against " + name(rule) + ".");
    }

    static Verdict asked(String because) {
        return new Verdict(Kind.ASK, List.of(), "No grant covers this call: " + because + ".");
    }

    static String name(Rule rule) {
        String place = switch (rule.origin()) {
            case CONFIG -> "in config.json";
            case USER -> "for every project";
            case PROJECT ->
                rule.project() == null
                        ? "of this project"
                        : "of the project " + Visible.line(rule.project().toString(), MAX_RULE);
            case CONVERSATION -> "of this conversation";
            case TURN -> "of this turn";
        };
        return "the rule \"" + quoted(rule.text()) + "\" " + place;
    }

    private static String quoted(String text) {
        if (text.length() > MAX_RULE) {
            return masked(text);
        }
        if (QUOTED.size() > MAX_QUOTED) {
            QUOTED.clear();
        }
        return QUOTED.computeIfAbsent(text, Reasons::masked);
    }

    private static String masked(String text) {
        return Visible.line(Secrets.maskedStart(text, MAX_RULE), MAX_RULE + 1);
    }
}

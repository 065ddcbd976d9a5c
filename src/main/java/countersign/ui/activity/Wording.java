package countersign.ui.activity;

import static java.util.stream.Collectors.joining;

import countersign.call.Outcome;
import countersign.call.ToolCall;
import countersign.gate.Choice;
import countersign.history.calls.Overview;
import countersign.history.calls.RecordedCall;
import countersign.history.calls.RecordedEffects;
import countersign.history.calls.RecordedRule;
import countersign.policy.Origin;
import countersign.text.Visible;
import countersign.text.Words;
import countersign.ui.common.GrantLabel;
import countersign.ui.reading.Danger;
import java.io.File;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;

/** What the screen calls outcomes, deciders, answers and rules. */
final class Wording {
    static final String WAITING = "Waiting for you";
    static final String IMPORTED = "Imported";
    static final String IN_QUEUE = "Answer it in the Queue";

    private static final int MAX_RULE = 300;

    private Wording() {}

    static String outcome(Outcome.Decision decision) {
        return switch (decision) {
            case ALLOW -> "Allowed";
            case DENY -> "Refused";
            case PASS -> "Left to the agent";
            case HAND_BACK -> "Handed back";
        };
    }

    /** What the console decided, unless the agent says that the call ran without its leave. */
    static String outcome(RecordedCall call) {
        if (!call.hasRun() || call.decision() == Outcome.Decision.ALLOW) {
            return outcome(call.decision());
        }
        return call.decision() == Outcome.Decision.DENY ? "Ran anyway" : "Ran";
    }

    static String ran(RecordedCall call) {
        if (call.ran() == null) {
            return "Not known";
        }
        return !call.hasRun()
                ? "No"
                : call.decision() == Outcome.Decision.DENY
                        ? "Yes: the refusal came too late, or the agent ignored it"
                        : "Yes";
    }

    static String decider(Outcome.By by) {
        return switch (by) {
            case HUMAN -> "You";
            case TURN -> place(Origin.TURN);
            case CONVERSATION -> place(Origin.CONVERSATION);
            case PROJECT -> place(Origin.PROJECT);
            case USER -> place(Origin.USER);
            case CONFIG -> place(Origin.CONFIG);
            case EXPIRED -> "Expiry";
            case CLOSED -> "The console closing";
            case AGENT -> "The agent's own rules";
            case TERMINAL -> "You, in the terminal";
            case WITHDRAWN -> "Withdrawal";
            case UNKNOWN -> "Not known (imported)";
        };
    }

    static String place(Origin origin) {
        return switch (origin) {
            case TURN -> "Turn grant";
            case CONVERSATION -> "Session grant";
            case PROJECT -> "Project grant";
            case USER -> "Every-project grant";
            case CONFIG -> "Config rule";
        };
    }

    /** "You answered Session", "Project grant", "Nobody answered in time". */
    static String cause(RecordedCall call) {
        return switch (call.by()) {
            case HUMAN -> call.answer() == null ? "You answered" : "You answered " + answer(call.answer());
            case EXPIRED -> "Expired without an answer";
            case CLOSED -> "The console closed before an answer";
            case TERMINAL -> "Answered in the terminal";
            case WITHDRAWN -> "Withdrawn before an answer";
            case UNKNOWN -> "Not known who decided";
            default -> decider(call.by());
        };
    }

    /** The cause, and the rules that decided the call. */
    static String namedCause(RecordedCall call) {
        String rules = call.rules().stream()
                .filter(rule -> !rule.made())
                .map(rule -> Visible.line(GrantLabel.lowerFirst(rule.text()), MAX_RULE))
                .collect(joining("; "));
        return rules.isEmpty() ? cause(call) : cause(call) + ": " + rules;
    }

    /** "Allows the command npm test". */
    static String rule(RecordedRule rule) {
        return GrantLabel.verb(rule.side()) + " " + Visible.line(GrantLabel.lowerFirst(rule.text()), MAX_RULE);
    }

    /** The time of day, after the date unless that is today's. */
    static String time(Instant at) {
        ZonedDateTime local = at.atZone(ZoneId.systemDefault());
        return local.toLocalDate().equals(LocalDate.now(local.getZone()))
                ? DateTimeFormatter.ofPattern("HH:mm:ss", Locale.ENGLISH).format(local)
                : DateTimeFormatter.ofPattern("d MMM yyyy HH:mm", Locale.ENGLISH)
                        .format(local);
    }

    static String fullTime(Instant at) {
        return DateTimeFormatter.ofPattern("d MMM yyyy, HH:mm:ss", Locale.ENGLISH)
                .format(at.atZone(ZoneId.systemDefault()));
    }

    /** "Mon 4 Jan". */
    static String day(LocalDate date) {
        return DateTimeFormatter.ofPattern("EEE d MMM", Locale.ENGLISH).format(date);
    }

    static String period(Overview figures) {
        return figures.days().size() == 1
                ? "Today"
                : "Last " + Words.count(figures.days().size(), "day");
    }

    /** Never rounded to none or to all. */
    static String share(long part, long whole) {
        long percent = whole == 0 ? 0 : Math.round(100.0 * part / whole);
        return percent == 0 && part > 0 ? "<1%" : percent == 100 && part < whole ? ">99%" : percent + "%";
    }

    static String reads(ListRow run) {
        return (run.goesOn() ? "At least " : "") + Words.count(run.calls().size(), "read");
    }

    /** The call's gist, a path in its project from the project's root. */
    static String inProject(RecordedCall call) {
        String root = call.project() + File.separator;
        return call.gist().startsWith(root) && !ToolCall.isShellTool(call.tool())
                ? call.gist().substring(root.length())
                : call.gist();
    }

    /** "Cannot be undone, Credential?"; empty for none. */
    static String dangers(RecordedCall call) {
        return String.join(", ", dangerLabels(call));
    }

    /** "Cannot be undone +1", for a call that has dangers. */
    static String firstDanger(RecordedCall call) {
        List<String> labels = dangerLabels(call);
        return labels.getFirst() + (labels.size() > 1 ? " +" + (labels.size() - 1) : "");
    }

    private static List<String> dangerLabels(RecordedCall call) {
        RecordedEffects effects = call.effects();
        return effects == null
                ? List.of()
                : effects.dangers().stream()
                        .map(kind -> Danger.label(kind, effects.certain().contains(kind)))
                        .toList();
    }

    private static String answer(String key) {
        return switch (Choice.valueOf(key.toUpperCase(Locale.ROOT))) {
            case ONCE -> "Once";
            case TURN -> "This turn";
            case SESSION -> "Session";
            case ALWAYS -> "Always";
            case DENY -> "Deny";
            case DENY_ALWAYS -> "Deny always";
            case HAND_BACK -> "Hand back";
        };
    }
}

package countersign.advice;

import countersign.call.Tool;
import countersign.grant.Entry;
import countersign.history.calls.GrantRecords;
import countersign.policy.Examination;
import countersign.policy.RuleSet;
import countersign.policy.Verdict;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Recorded calls that are identical, read once, with the rules in force where they were made. For one thread. */
final class CallGroup {
    private final Path project;
    private final String gist;
    private final boolean legible;
    private final Examination call;
    private final List<RuleSet> inForce;
    private final Verdict.Kind verdict;
    private boolean everAnswered;
    private Tally tally = Tally.NONE;

    CallGroup(GrantRecords.Past past, Examination call, List<RuleSet> inForce) {
        Tool.Job job = past.kept().call().job();
        this.project = past.project();
        this.gist = job.runsCommands() ? past.gist() : past.kept().call().name() + " " + past.gist();
        // What is cut or masked in an edit is its text, on which no grant depends. In a command or a patch it could be
        // anything.
        this.legible = past.kept().whole() || job == Tool.Job.WRITE || job == Tool.Job.EDIT;
        this.call = call;
        this.inForce = inForce;
        this.verdict = call.decide(inForce).kind();
    }

    Path project() {
        return project;
    }

    String gist() {
        return gist;
    }

    Examination examination() {
        return call;
    }

    Tally tally() {
        return tally;
    }

    void count(boolean answered, boolean prompt) {
        everAnswered |= answered;
        tally = tally.plus(new Tally(1, prompt ? 1 : 0));
    }

    /** Whether the rules in force neither allow nor refuse it. */
    boolean isOpen() {
        return verdict == Verdict.Kind.ASK || verdict == Verdict.Kind.ESCALATE;
    }

    /** Whether only a grant is missing, and the record shows enough of the call to say which. */
    boolean canBeSpared() {
        return legible && verdict == Verdict.Kind.ASK;
    }

    /** What its card would offer as Similar. Nothing if nobody ever answered it, since it may not be wanted. */
    List<Entry> needs() {
        return everAnswered ? Similar.of(call, inForce).entries() : List.of();
    }

    boolean isAllowedWith(RuleSet added) {
        List<RuleSet> layers = new ArrayList<>(inForce);
        layers.add(added);
        return call.decide(layers).kind() == Verdict.Kind.ALLOW;
    }

    /**
     * For a call that the record does not show in full: whether one of these entries, turned into refusals, catches the
     * part that it does show. The whole call may then have been one that they allow.
     */
    boolean mayBeAbout(RuleSet asRefusals) {
        return !legible
                && call.decide(List.of(asRefusals)).kind() == Verdict.Kind.DENY
                && call.effects().list().stream()
                        .noneMatch(effect -> effect.certain() && effect.kind().isDanger());
    }
}

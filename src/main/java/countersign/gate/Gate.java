package countersign.gate;

import countersign.call.Outcome;
import countersign.call.Subject;
import countersign.grant.Change;
import countersign.grant.Entry;
import countersign.grant.Grant;
import countersign.grant.GrantStore;
import countersign.grant.Side;
import countersign.history.recording.ActivityLog;
import countersign.policy.Examination;
import countersign.policy.Origin;
import countersign.policy.Rule;
import countersign.policy.RuleSet;
import countersign.policy.Verdict;
import countersign.project.config.Level;
import countersign.text.BadInput;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Where every call is decided: by a rule at once, or later by the person. Its methods may touch the disk. */
public final class Gate {
    private final Rules rules;

    private final Conversations conversations;
    private final WaitingCalls waiting;
    private final ActivityLog activity;
    private final Notices notices;
    private final GrantSaver saver;
    private final Runnable changed;

    Gate(
            Rules rules,
            Conversations conversations,
            WaitingCalls waiting,
            ActivityLog activity,
            Notices notices,
            Runnable changed) {
        this.rules = rules;

        this.conversations = conversations;
        this.waiting = waiting;
        this.activity = activity;
        this.notices = notices;
        this.saver = new GrantSaver(rules, notices);
        this.changed = changed;
    }

    /**
     * The reply is already complete unless the call needs a person. Cancelling it withdraws the card.
     *
     * @throws WaitingCalls.Full if the call would have to wait and cannot
     */
    public CompletableFuture<Outcome> submit(Request request) {
        Conversation conversation = conversations.hear(request.conversation(), request.cwd());
        conversation.progress().called(request.subagent() != null);
        Pending pending = pending(request, conversation);
        Examination call = rules.policy().examine(pending.subject());
        pending.readAs(call.effects());
        if (request.call().annotations() != null) {
            saver.withdraw(pending, rules.policy().weakened(pending.subject(), rules.of(pending, call)));
        }
        List<RuleSet> layers = rules.of(pending, call);
        Verdict byRules = call.decide(layers);
        Verdict verdict = Rules.limited(byRules, pending);
        Level level = rules.level(request);
        boolean grantIsSent = verdict.kind() == Verdict.Kind.ALLOW && request.has(Request.Trait.TAKES_GRANTS);
        // A grant cannot allow a call that is once-only, but it spares the person a question that only the level
        // raises.
        boolean grantedButOnceOnly = byRules.kind() != verdict.kind();
        boolean screened = request.stage() == Request.Stage.SCREEN
                && !grantIsSent
                && (grantedButOnceOnly || !Screening.takes(level, call, layers));
        pending.setScreened(screened);
        if (screened && (verdict.kind() == Verdict.Kind.ALLOW || verdict.kind() == Verdict.Kind.ASK)) {
            if (level == Level.FOLLOW && request.has(Request.Trait.UNATTENDED) && conversation.firstUnattended()) {
                notices.post(new Notice.Unattended(conversation.id(), conversation.label()));
            }

            waiting.end(pending, Outcome.LEFT_TO_AGENT, List.of());
        } else if (verdict.isFinal()) {
            end(pending, verdict);
        } else {
            conversations.runs().watch(pending);
            waiting.add(pending);
            // A grant may have landed between the decision and the queue.
            if (!rules.of(pending, call).equals(layers)) {
                settle(pending, _ -> true);
            }
        }
        return pending.reply();
    }

    /** As things stand now. */
    public Offers offers() {
        return new Offers(rules, waiting);
    }

    /**
     * Stores the answer, then releases the caller. Only the window calls this.
     *
     * @return false if the call had already ended; nothing is stored then
     * @throws BadInput if the call cannot take this answer; it goes on waiting
     */
    public boolean answer(Pending pending, Answer answer) {
        if (pending.reply().isDone()) {
            return false;
        }
        if (conversations.runs().endIfStarted(pending)) {
            throw new BadInput(
                    "That call had already been approved in the agent's own prompt and has started, so your answer was not used.");
        }
        Offers offers = offers();
        Verdict verdict = offers.verdict(pending);
        if (verdict.kind() == Verdict.Kind.DENY && answer.choice().side() != Side.DENY && waiting.claim(pending)) {
            end(pending, verdict);
            throw new BadInput("This call was refused by a rule added while it waited. " + verdict.reason());
        }
        offers.obstacle(pending, answer).ifPresent(obstacle -> {
            throw new BadInput(obstacle);
        });
        if (pending.reply().isDone() || !waiting.claim(pending)) {
            return false;
        }
        Outcome outcome = answer.outcome();
        List<Rule> kept = List.of();
        try {
            kept = saver.keep(pending, answer);
            if (answer.editedInput() != null) {
                pending.readAs(rules.policy()
                        .effects(new Subject(
                                pending.call().withInput(answer.editedInput()),
                                pending.subject().site())));
            }
            activity.add(pending.record(outcome, answer.choice(), kept));
            activity.flush();
        } finally {
            pending.reply().complete(outcome);
        }
        settleAll(kept.stream().map(Rule::entry));
        return true;
    }

    /** Edits a store for the person, and settles the waiting calls that the edit covers. Only the window calls this. */
    public List<Change> edit(GrantStore store, List<Change> changes) {
        try {
            return store.apply(changes);
        } finally {
            settleAll(
                    changes.stream().flatMap(change -> change.added().stream()).map(Grant::entry));
        }
    }

    private Pending pending(Request request, Conversation conversation) {
        if (request.stage() == Request.Stage.SCREEN) {
            return new Pending(activity.nextId(), request, request.callId(), conversation, rules.policy());
        }
        RecentCalls recent = conversation.recent();
        return recent.takeScreening(request.call())
                .map(earlier ->
                        new Pending(earlier.recordId(), request, earlier.callId(), conversation, rules.policy()))
                .orElseGet(() -> new Pending(
                        activity.nextId(),
                        request,
                        request.callId() == null ? recent.idOf(request.call()) : request.callId(),
                        conversation,
                        rules.policy()));
    }

    private void settleAll(Stream<Entry> granted) {
        Set<Entry> made = granted.collect(Collectors.toSet());
        if (!made.isEmpty()) {

            waiting.list()
                    .forEach(pending ->
                            settle(pending, rule -> rule.origin() != Origin.CONFIG && made.contains(rule.entry())));
        }
        changed.run();
    }

    /** A waiting call is allowed only by a grant just made in the window, never by a file that changed meanwhile. */
    private void settle(Pending pending, Predicate<Rule> isNew) {
        Verdict verdict = rules.decide(pending);
        boolean settled = verdict.kind() == Verdict.Kind.DENY
                || (verdict.kind() == Verdict.Kind.ALLOW
                        && verdict.rules().stream().anyMatch(isNew));
        if (settled && waiting.claim(pending)) {
            end(pending, verdict);
        }
    }

    private void end(Pending pending, Verdict verdict) {
        waiting.end(pending, verdict.outcome(), verdict.rules());
    }
}

package countersign.agent;

import countersign.call.Outcome;
import countersign.gate.Request;
import countersign.gate.StoredRules;
import countersign.policy.Verdict;
import countersign.text.Json;
import tools.jackson.databind.JsonNode;

/** Answers a hook while no console runs. Stored refusals hold and the rest is left to the agent: it never allows. */
public final class OfflineHook {
    private static final String NOBODY_TO_ASK =
            "This call needs the user's answer, and the Countersign console is not running.";

    private OfflineHook() {}

    /** {@code unanswered} is whether a console took the call and died, perhaps while holding it for review */
    public static JsonNode answer(HookAgent agent, JsonNode payload, StoredRules rules, boolean unanswered) {
        if (!(agent.read(payload) instanceof HookEvent.Call call)) {
            return Json.object();
        }
        Request request = call.request();
        Verdict verdict = rules.decide(request.call(), request.cwd(), request.conversation());
        Outcome outcome = switch (verdict.kind()) {
            case DENY -> outcome(Outcome.Decision.DENY, verdict.reason());
            case ESCALATE -> outcome(Outcome.Decision.HAND_BACK, NOBODY_TO_ASK + " " + verdict.reason());
            case ALLOW, ASK ->
                unanswered && rules.reviews(request)
                        ? outcome(
                                Outcome.Decision.HAND_BACK,
                                "The Countersign console stopped before this call was answered.")
                        : outcome(Outcome.Decision.PASS, verdict.reason());
        };
        return call.reply(agent, outcome);
    }

    private static Outcome outcome(Outcome.Decision decision, String reason) {
        return new Outcome(decision, Outcome.By.CONFIG, reason);
    }
}
